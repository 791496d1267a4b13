// From a stretch of recorded calls to a flow.
import type {Described} from '../ledger/activity';
import {parseAddress} from '../request/address';
import {COMMANDS, isCommand} from '../commands';
import type {Condition} from '../commands/condition';
import {Failure} from '../request/failure';
import {siteOf} from '../ledger/terms';
import {MASK} from '../view/outline';
import {bodyOf} from '../request/reply';
import {parseTarget} from '../view/target';
import {quote} from '../text';
import {FLOW_VERSION, SITE, type Flow, type FlowTarget, type Step} from './flow';
import {nameFrom, Parameters} from './parameters';
import {seenIn} from './seen';
import {chooseCalls, reportOf, type Recorded} from './stretch';
import {targetFor} from './targets';
import {literal, placesIn} from './template';

type Args = Record<string, unknown>;

/** Arguments that belong to the moment, or that a step has in another form. */
const PASSING = new Set(['tab', 'new_tab', 'target', 'within', 'to', 'verdict', 'max_chars', 'view', 'expect']);
/** The name of one of these is its label. That of any other element is its content, which is what a reading is for. */
const LABELLED_ROLES = /^(textbox|searchbox|spinbutton|combobox)$/;
const VAGUE_ROLES = new Set(['text', 'clickable', 'canvas', 'img', 'frame']);

const unfit = ({id, command}: Recorded, why: string, hint = 'Choose a stretch without it, with from and to.') =>
  new Failure('PROTOCOL', `flow_save: the ${command} ${id} ${why}`, {hint});

/** In full, as an `open` may have had no scheme. Parsing encodes the mark of what was masked. */
const addressOf = (url: string) => parseAddress(url)?.href.replaceAll(encodeURI(MASK), MASK) ?? url;

const isMomentary = (target?: string) => !!target && /^(ref|point)$/.test(parseTarget(target).kind);

/** A long hint is a list of classes, which says less than the role. */
function labelOf({name, hint = '', role}: Partial<Described> = {}): string {
  return name || (/^[a-z\d]+([-_ ][a-z\d]+)?$/i.test(hint) ? hint : (role ?? ''));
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
  /** The call that each step was made from. */
  readonly sources = new Map<Step, Recorded>();
  readonly leftOut: string[] = [];
  /** The flow's number for each tab, and the step that opened each tab that is not used yet. */
  private readonly tabs = new Map<number | undefined, number>();
  private readonly openers = new Map<number | undefined, Step>();

  constructor(
    private readonly site: string,
    readonly parameters: Parameters,
  ) {}

  add(call: Recorded, isLast: boolean) {
    const report = reportOf(call);
    if (call.unfinished) throw unfit(call, 'has no recorded outcome');
    if (!call.reply.ok && !report.verdict) throw unfit(call, 'was sent, and has no verdict');

    const parts = this.partsOf(call, isLast);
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
    this.sources.set(step, call);
  }

  private partsOf(call: Recorded, isLast: boolean): Partial<Step> | undefined {
    if (call.command === 'get') return this.reading(call);
    if (call.command === 'wait' || call.command === 'verify') return this.check(call);
    return {...this.action(call), seen: seenIn(call, this.parameters, isLast)};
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
    const parsed = parseTarget(written);
    const remedy = 'Do that step again by a named control or by keys, or choose another stretch.';
    if (!element?.role || (element.role === 'text' && !element.name))
      throw unfit(call, 'is aimed at something with no role or name', remedy);
    if (call.args.offset || call.args.to_offset || (parsed.kind === 'point' && VAGUE_ROLES.has(element.role)))
      throw unfit(call, 'is aimed by pixels, which a flow does not replay', remedy);
    if (element.name.startsWith(MASK)) throw unfit(call, 'is aimed at something whose name is a secret', remedy);

    const target = targetFor(element, this.parameters);
    // With no position on record, only the agent's own count tells the element from its namesakes.
    const isCounted = parsed.kind === 'named' && parsed.name !== undefined && parsed.nth && !call.args.within;
    return isCounted && !element.position ? {role: target.role, name: target.name, nth: parsed.nth} : target;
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

  private reading(call: Recorded): Partial<Step> {
    const element = call.element as Described;
    const written = String(call.args.target);
    const selector = parseTarget(written);
    const isLabelled = LABELLED_ROLES.test(element.role);
    const columns = this.steps.flatMap(({column}) => column ?? []);
    // The words of "Order 1042" or of #order-number say what the value is.
    const label = isLabelled
      ? labelOf(element)
      : (isMomentary(written) ? element.name : written).replace(/^(css|id|role|name):|\S*\d\S*/gi, '');
    const column = nameFrom(label, [...Object.keys(this.parameters.declared), ...columns]);
    if (isLabelled) return {target: this.target(call, element, written), column};
    if (selector.kind === 'css' || selector.kind === 'id' || !element.position)
      return {args: {target: literal(written)}, column};

    const {cell} = targetFor({...element, name: ''}, this.parameters);
    // In a record's row it is the place in that row that counts, wherever the row is.
    const css = cell ? element.position.css.replace(/\b(tr|li):nth-of-type\(\d+\)/g, '$1') : element.position.css;
    return {target: {role: element.role, cell, css: literal(css)}, column};
  }

  /** What was typed, chosen or given becomes parameters. */
  private input(call: Recorded): Args {
    const label = labelOf(call.element);
    const add = (value: string) => this.parameters.add(label, value, {isWhole: !call.clipped});
    const inFlow = (key: string, value: unknown): unknown => {
      if (Array.isArray(value)) return value.map((item) => inFlow(key, item));
      if (typeof value !== 'string') return value;
      if (key === 'url') return this.parameters.address(addressOf(value));
      const isTyped = ((key === 'value' || key === 'text') && value) || key === 'files' || value.includes(MASK);
      return isTyped ? add(value) : literal(value);
    };
    return Object.fromEntries(Object.entries(chosenArgs(call)).map(([key, value]) => [key, inFlow(key, value)]));
  }

  private action(call: Recorded): Partial<Step> {
    const {command, element, destination} = call;
    const {target: written, to, expect} = call.args as {target?: string; to?: string; expect?: Condition};
    const wasFocused = !written && /^(type|press)$/.test(command) && element?.role && !VAGUE_ROLES.has(element.role);
    // A hidden file input with no name can be found again only as the agent found it.
    const isBySelector = command === 'upload' && !element?.name && !isMomentary(written);
    const targets = {
      target: written && !isBySelector ? this.target(call, element, written) : undefined,
      to: to ? this.target(call, destination, to) : undefined,
      hover: call.hover && targetFor(call.hover, this.parameters),
      focused: wasFocused ? this.target(call, element, '@e1') : undefined,
    };
    const args = {...(isBySelector && {target: this.condition({target: written}).target}), ...this.input(call)} as Args;
    if (expect && reportOf(call).expect === 'not_met') this.leave(call, 'it did not come true', 'the expect of the');
    else if (isMomentary(expect?.target) || isMomentary(expect?.within))
      this.leave(call, 'it has a ref', 'the expect of the');
    else if (expect) args.expect = this.condition(expect);
    return {...targets, args};
  }
}

function checkNamedAreUsed({steps, parameters}: Draft) {
  const used = placesIn(JSON.stringify(steps.map((step) => ({...step, seen: undefined}))));
  const [name, about] = Object.entries(parameters.declared).find(([each]) => each !== SITE && !used.has(each)) ?? [];
  if (!name) return;
  throw new Failure('NOT_FOUND', `no address, target or value holds ${quote(about?.default ?? name)}`, {
    hint: `Give ${name} whole words, spelled as they were in the address or the page.`,
  });
}

/** `recorded` is oldest first, and each call bears on the flow. `named` are values that are to be parameters. */
export function draftFlow(recorded: Recorded[], named?: Record<string, string>) {
  const {calls, leftOut} = chooseCalls(recorded);
  const first = calls[0] ?? recorded[0];
  const site = siteOf(first?.url) ?? siteOf(first?.origin);
  if (!first || !site) throw new Failure('PROTOCOL', 'flow_save: the stretch does not start on a web page');
  const draft = new Draft(site, new Parameters(site, named));
  // Each row of a replay has to start from the same page.
  if (first.command !== 'open')
    draft.steps.push({command: 'open', args: {url: draft.parameters.address(first.url ?? site)}});
  const last = calls.findLast(({command}) => command !== 'verify' && command !== 'wait');
  for (const call of calls) draft.add(call, call === last);
  checkNamedAreUsed(draft);

  const flow: Flow = {version: FLOW_VERSION, parameters: draft.parameters.declared, steps: draft.steps};
  return {flow, leftOut: [...leftOut, ...draft.leftOut], sources: draft.sources, parameters: draft.parameters};
}
