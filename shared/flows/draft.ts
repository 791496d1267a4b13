// From a stretch of recorded calls to a flow.
import type {Described} from '../ledger/activity';
import {parseAddress} from '../request/address';
import {COMMANDS, isCommand} from '../commands';
import type {Condition} from '../commands/condition';
import {Failure} from '../request/failure';
import type {Happening} from '../ledger/entries';
import {siteOf} from '../ledger/terms';
import {MASK} from '../view/outline';
import {bodyOf} from '../request/reply';
import type {Report} from '../action/report';
import {parseTarget} from '../view/target';
import {quote} from '../text';
import {hasWritten} from './answer';
import {FLOW_VERSION, STEP_COMMANDS, type Flow, type FlowTarget, type Step} from './flow';
import {Parameters} from './parameters';
import {literal} from './template';

export type Recorded = Extract<Happening, {type: 'call'}>;
type Args = Record<string, unknown>;

/** Arguments that belong to the moment, or that a step has in another form. */
const PASSING = new Set(['tab', 'new_tab', 'target', 'within', 'to', 'verdict', 'max_chars', 'view', 'expect']);
const VAGUE_ROLES = new Set(['text', 'clickable', 'canvas', 'img', 'frame']);

const unfit = ({id, command}: Recorded, why: string, hint = 'Choose a stretch without it, with from and to.') =>
  new Failure('PROTOCOL', `flow_save: the ${command} ${id} ${why}`, {hint});

/** In full, as an `open` may have had no scheme. Parsing encodes the mark of what was masked. */
const addressOf = (url: string) => parseAddress(url)?.href.replaceAll(encodeURI(MASK), MASK) ?? url;

const isMomentary = (target?: string) => !!target && /^(ref|point)$/.test(parseTarget(target).kind);

/** Whether the call has a part in a flow, even if only to be named as left out. */
export function bearsOnFlow({command, reply}: Recorded): boolean {
  if (command === 'eval') return reply.ok;
  if (!STEP_COMMANDS.some((each) => each === command)) return false;
  return reply.ok || bodyOf(reply).sent === true;
}

/** Without what is the command's default anyway. */
function chosenArgs({command, args}: Recorded): Args {
  const shape: Record<string, {safeParse: (given: unknown) => {data?: unknown}} | undefined> = isCommand(command)
    ? COMMANDS[command].args.shape
    : {};
  const isDefault = (name: string) =>
    JSON.stringify(shape[name]?.safeParse(undefined).data) === JSON.stringify(args[name]);
  return Object.fromEntries(Object.entries(args).filter(([name]) => !PASSING.has(name) && !isDefault(name)));
}

class Draft {
  readonly steps: Step[] = [];
  readonly leftOut: string[] = [];
  readonly parameters: Parameters;
  /** The flow's number for each tab, and the step that opened each tab that is not used yet. */
  private readonly tabs = new Map<number | undefined, number>();
  private readonly openers = new Map<number | undefined, Step>();

  constructor(private readonly site: string) {
    this.parameters = new Parameters(site);
  }

  add(call: Recorded) {
    const report = bodyOf(call.reply) as Partial<Report>;
    if (call.unfinished) throw unfit(call, 'has no recorded outcome');
    if (call.command === 'eval' || report.verdict === 'not_kept') {
      this.leave(call, call.command === 'eval' ? 'a flow runs no scripts' : 'the page did not keep its value');
      return;
    }
    if (!call.reply.ok && !report.verdict) throw unfit(call, 'was sent, and has no verdict');

    const parts = call.command === 'wait' || call.command === 'verify' ? this.check(call) : this.action(call, report);
    if (!parts) return;
    const site = call.command === 'open' ? this.site : (siteOf(call.url) ?? this.site);
    const step: Step = {
      command: call.command as Step['command'],
      site: site === this.site ? undefined : site,
      tab: this.tabOf(call),
      opens: undefined,
      ...parts,
      args: Object.keys(parts.args ?? {}).length ? parts.args : undefined,
    };
    if (report.tab && call.command !== 'open') this.openers.set(report.tab.id, step);
    this.steps.push(step);
  }

  private leave({id, command}: Recorded, why: string, part = 'the') {
    this.leftOut.push(`${part} ${command} ${id}: ${why}`);
  }

  private tabOf(call: Recorded): number | undefined {
    const number = this.tabs.get(call.tab) ?? this.tabs.size + 1;
    const opener = this.openers.get(call.tab);
    if (opener) opener.opens = number;
    else if (number > Math.max(1, this.tabs.size) && call.command !== 'open')
      throw unfit(call, 'is in a tab that the stretch did not open');
    this.tabs.set(call.tab, number);
    return number > 1 ? number : undefined;
  }

  private target(call: Recorded, element: Described | undefined, written: string): FlowTarget {
    const {role = '', name, hint, context} = element ?? {};
    const parsed = parseTarget(written);
    const remedy = 'Do that step again by a named control or by keys, or choose another stretch.';
    if (!role || (role === 'text' && !name)) throw unfit(call, 'is aimed at something with no role or name', remedy);
    if (call.args.offset || call.args.to_offset || (parsed.kind === 'point' && VAGUE_ROLES.has(role)))
      throw unfit(call, 'is aimed by pixels, which a flow does not replay', remedy);
    // A button that says just what was typed is more likely a coincidence than an echo.
    const echoed = name && this.parameters.within(name);
    return {
      role,
      name: (name && role === 'button' && /^\{\{[^{}]+\}\}$/.test(echoed ?? '') ? literal(name) : echoed) || undefined,
      hint: hint && literal(hint),
      context: context && this.parameters.within(context),
      nth: parsed.kind === 'named' && parsed.name !== undefined && !call.args.within ? parsed.nth : undefined,
    };
  }

  private condition({text, value, url, target, within, ...rest}: Condition): Condition {
    const echo = (words?: string) => words && this.parameters.within(words);
    const selector = (written?: string) => {
      const parsed = written ? parseTarget(written) : undefined;
      if (parsed?.kind !== 'named' || !parsed.name) return written && literal(written);
      return `${parsed.role ?? ''} ${quote(echo(parsed.name) ?? '')}${parsed.nth ? `#${parsed.nth}` : ''}`.trim();
    };
    const parts = {text: echo(text), value: echo(value), url: url && this.parameters.address(url)};
    return {...parts, target: selector(target), within: selector(within), ...rest};
  }

  private check(call: Recorded): Partial<Step> | undefined {
    const {tab, claim, ...given} = call.args;
    const {target, within, ...parts} = {...given, ...(bodyOf(call.reply).check as object)} as Condition;
    if (!isMomentary(target) && !isMomentary(within)) return {args: this.condition({target, within, ...parts})};
    const isOfOne = call.element && target && !parts.absent && parts.count === undefined && parts.state !== 'hidden';
    if (isOfOne) return {target: this.target(call, call.element, target), args: this.condition(parts)};
    this.leave(call, 'its condition names an element only by a ref');
    return undefined;
  }

  /** What was typed, chosen or given becomes parameters. */
  private input(call: Recorded): Args {
    const {name, hint, role} = call.element ?? {};
    // A long hint is a list of classes, which says less than the role.
    const label = name || (/^[a-z\d]+([-_ ][a-z\d]+)?$/i.test(hint ?? '') ? hint : role);
    const add = (value: string) => this.parameters.add(label ?? '', value, {isWhole: !call.clipped});
    const inFlow = (key: string, value: unknown): unknown => {
      if (Array.isArray(value)) return value.map((item) => inFlow(key, item));
      if (typeof value !== 'string') return value;
      if (key === 'url') return this.parameters.address(addressOf(value));
      const isTyped = ((key === 'value' || key === 'text') && value) || key === 'files' || value.includes(MASK);
      return isTyped ? add(value) : literal(value);
    };
    return Object.fromEntries(Object.entries(chosenArgs(call)).map(([key, value]) => [key, inFlow(key, value)]));
  }

  private action(call: Recorded, report: Partial<Report>): Partial<Step> {
    const {command, element, destination} = call;
    const {target: written, to, expect} = call.args as {target?: string; to?: string; expect?: Condition};
    const wasFocused = !written && /^(type|press)$/.test(command) && element?.role && !VAGUE_ROLES.has(element.role);
    // A hidden file input with no name can be found again only as the agent found it.
    const isBySelector = command === 'upload' && !element?.name && !isMomentary(written);
    const targets = {
      target: written && !isBySelector ? this.target(call, element, written) : undefined,
      to: to ? this.target(call, destination, to) : undefined,
      focused: wasFocused ? this.target(call, element, '@e1') : undefined,
    };
    const args = {...(isBySelector && {target: this.condition({target: written}).target}), ...this.input(call)} as Args;
    if (expect && report.expect === 'not_met') this.leave(call, 'it did not come true', 'the expect of the');
    else if (isMomentary(expect?.target) || isMomentary(expect?.within))
      this.leave(call, 'it has a ref', 'the expect of the');
    else if (expect) args.expect = this.condition(expect);

    const {verdict, reason, next, dialog} = report;
    const seen = verdict && {
      verdict,
      reason,
      next: next === 'proceed' || report.expect === 'not_met' ? undefined : next,
      // Whether a field's autosave falls within the watch is a matter of timing.
      writes: (/^(click|press|dialog)$/.test(command) && hasWritten(report)) || undefined,
      dialog: dialog && this.parameters.within(dialog.message),
    };
    return {...targets, args, seen};
  }
}

/** `calls` are oldest first, and each bears on the flow. */
export function draftFlow(calls: [Recorded, ...Recorded[]]): {flow: Flow; leftOut: string[]} {
  const [first] = calls;
  const site = siteOf(first.url) ?? siteOf(first.origin);
  if (!site) throw unfit(first, 'is not on a web page');
  const draft = new Draft(site);
  // Each row of a replay has to start from the same page.
  if (first.command !== 'open')
    draft.steps.push({command: 'open', args: {url: draft.parameters.address(first.url ?? site)}});
  for (const call of calls) draft.add(call);
  return {
    flow: {version: FLOW_VERSION, parameters: draft.parameters.declared, steps: draft.steps},
    leftOut: draft.leftOut,
  };
}
