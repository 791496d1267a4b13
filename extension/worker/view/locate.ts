// From a target, as the agent wrote it, to one element.
import {Failure} from '../../../shared/request/failure';
import {formatLine} from '../../../shared/view/outline';
import type {Match} from '../../../shared/action/report';
import {formatRef, parseTarget, type Selector} from '../../../shared/view/target';
import {clip, quote} from '../../../shared/text';
import type {Point} from '../../page/act/aim';
import type {Inspected, Purpose} from '../../page/act/element';
import type {ElementSummary} from '../../page/describe';
import type {Call} from '../request/call';
import {sleep} from '../request/deadline';
import {referentOf, retire, showRef} from './refs';
import type {Frame} from '../tab/frames';
import {visibleFrames, type Scope} from './visible-frames';

export interface Located extends Inspected {
  frame: Frame;
  /** It was named by a selector, so a twin drawn in its place will do. */
  bySelector: boolean;
  /** For an `xy:` target: the point, in its frame's viewport. */
  point?: Point;
}

export interface Found {
  frame: Frame;
  summary: ElementSummary;
}

export interface Targeting {
  target: string;
  within?: string;
}

const WAIT_MS = {quiet: 100, busy: 2000};
const WANTED: Partial<Record<Purpose, string>> = {
  text: 'a text field or an editor',
  check: 'a checkbox, a radio button or a switch',
};

export const inWords = ({role, name, hint}: ElementSummary) => formatLine({role, name: clip(name, 80), hint});

export function toMatch(call: Call, {frame, summary}: Found): Match {
  const {role, name, hint, value, states, context} = summary;
  return {
    ref: showRef(call.tab, frame, summary),
    role,
    name,
    hint,
    value,
    states: states?.length ? states : undefined,
    context,
  };
}

/** The scope that `within`, or a reading's `target`, names. */
export async function scopeOf(call: Call, {target, within}: Partial<Targeting>): Promise<Scope> {
  const narrowest = target ?? within;
  if (!narrowest) return {frame: await call.document()};
  const {frame, handle} = await locate(call, {target: narrowest, within: target && within}, 'any');
  return {frame, within: handle};
}

/** The best matches across all frames. `from` and `most` say which of them to describe. */
export async function search(
  call: Call,
  selector: Selector,
  scope: Scope,
  {purpose = 'any' as Purpose, from = 0, most = 10, hidden = false},
) {
  const {scopes, excluded} = await visibleFrames(call, scope);
  const [start, end] = selector.nth ? [selector.nth - 1, selector.nth] : [from, from + most];
  const ask = ({frame, within}: Scope, skip: number, take: number) =>
    call.page(frame).search({selector, purpose, within, hidden, from: skip, most: take});
  const answers = await Promise.all(
    scopes.map(async (each) => ({scope: each, ...(await ask(each, start, end - start))})),
  );
  const rank = Math.max(...answers.map((answer) => answer.rank));

  const found: Found[] = [];
  let total = 0;
  for (const answer of answers.filter((each) => each.rank === rank)) {
    const [skip, take] = [Math.max(0, start - total), end - Math.max(start, total)];
    const {matches} = take <= 0 ? {matches: []} : skip === start ? answer : await ask(answer.scope, skip, take);
    found.push(...matches.slice(0, take).map((summary) => ({frame: answer.scope.frame, summary})));
    total += answer.total;
  }
  return {found, total: selector.nth ? found.length : total, scopes, excluded};
}

function isBusy({tab}: Call): boolean {
  const isRecent = (time: number) => performance.now() - time < WAIT_MS.busy;
  return (
    isRecent(tab.main.bornAt) ||
    !!tab.frames.destinationOf(tab.main.id) ||
    tab.requests.all.some(({done, startedAt}) => !done && isRecent(startedAt))
  );
}

async function bySelector(
  call: Call,
  selector: Selector,
  {target, within}: Targeting,
  purpose: Purpose,
): Promise<Found> {
  const started = performance.now();
  for (let hidden = false; ;) {
    const {found, total, scopes, excluded} = await search(call, selector, await scopeOf(call, {within}), {
      purpose,
      hidden,
    });
    if (total > 1) {
      const candidates = found.map((each) => toMatch(call, each));
      const areHidden = hidden && purpose !== 'files';
      throw new Failure('AMBIGUOUS', `${total} ${areHidden ? 'hidden ' : ''}elements match ${quote(target)}`, {
        hint: areHidden
          ? 'None is on show. Open what holds the one that you mean, or name its row with within.'
          : undefined,
        evidence: {candidates, total},
      });
    }
    if (found[0]) return found[0];
    if (hidden) {
      const near = await Promise.all(
        scopes.map(async ({frame, within: handle}) =>
          (await call.page(frame).nearMisses(selector, handle)).map((summary) => toMatch(call, {frame, summary})),
        ),
      );
      const evidence = {near_misses: near.flat().slice(0, 5), excluded: excluded.length ? excluded : undefined};
      throw new Failure('NOT_FOUND', `nothing matches ${quote(target)}`, {evidence});
    }
    const patience = Math.min(isBusy(call) ? WAIT_MS.busy : WAIT_MS.quiet, call.deadline.totalMs / 2);
    hidden = purpose === 'files' || performance.now() - started > patience;
    if (!hidden) await sleep(30, call.signal);
  }
}

/** Follows a point, or the focus, down through frames. */
async function descendTo(call: Call, point?: Point): Promise<(Found & {point?: Point}) | undefined> {
  const {scopes} = await visibleFrames(call);
  for (let frame = call.tab.main; ;) {
    const page = call.page(frame);
    const handle = await (point ? page.handleAt(point.x, point.y) : page.focused());
    const summary = handle ? (await page.inspect(handle, 'any'))?.itself : undefined;
    if (!summary) return frame.parentId && !point ? bodyOf(call, frame) : undefined;
    if (summary.role !== 'frame') return {frame, summary, point};

    const inner = scopes.find((scope) => scope.frame.id === summary.holds)?.frame;
    if (!inner) throw new Failure('PERM_DENIED', 'that is in a frame which the agent cannot read');
    if (point) point = await page.pointIntoFrame(summary.handle, point);
    frame = inner;
  }
}

async function bodyOf(call: Call, frame: Frame): Promise<Found | undefined> {
  const [summary] = (
    await call.page(frame).search({selector: {kind: 'css', css: 'body'}, purpose: 'any', from: 0, most: 1})
  ).matches;
  return summary && {frame, summary};
}

async function byPoint(call: Call, {x, y}: Point) {
  const {scale, scrolls, ...corner} = call.tab.picture;
  const {scrollX, scrollY} = scrolls ? await call.page(await call.document()).viewport() : {scrollX: 0, scrollY: 0};
  const found = await descendTo(call, {x: corner.x + x * scale - scrollX, y: corner.y + y * scale - scrollY});
  if (!found)
    throw new Failure('NOT_FOUND', `the point ${x},${y} is not on screen`, {
      hint: 'Scroll to it, and take a new screenshot.',
    });
  return found;
}

async function byRef(call: Call, ref: number, purpose: Purpose): Promise<Located> {
  await call.document();
  const referent = referentOf(ref);
  const name = formatRef(ref);
  if (referent && referent.tab !== call.tab && call.agent.tabs.has(referent.tab.id)) {
    throw new Failure('STALE_REF', `${name} is in another tab`, {hint: `Pass tab: ${referent.tab.id}.`});
  }
  if (referent?.tab !== call.tab || !referent.frame.alive)
    throw new Failure('STALE_REF', `${name} is not a ref in this page`);
  const {frame, handle} = referent;
  if (frame.parentId) await call.authorize({level: 'none', origin: call.originOf(frame)});

  const now = await call.page(frame).inspect(handle, purpose);
  if (now && (now.itself.identity === referent.identity || purpose === 'watching'))
    return usable(now, purpose, {frame, bySelector: false});
  const successor = now?.itself ?? (await call.page(frame).successorOf(handle));
  if (now) retire(frame, handle);
  const fresh = successor && toMatch(call, {frame, summary: successor});
  throw new Failure('STALE_REF', now ? `${name} is no longer what was shown` : `${name} has left the page`, {
    hint:
      fresh &&
      `There is now ${formatLine(fresh, fresh.ref)}${fresh.context ? ` in ${quote(fresh.context)}` : ''}. Use that ref if it is what you meant.`,
    evidence: fresh && {now: fresh},
  });
}

type Inspection = {itself: Inspected; control?: Inspected};

function usable({itself, control}: Inspection, purpose: Purpose, rest: Omit<Located, keyof Inspected>): Located {
  const wanted = WANTED[purpose];
  if (!control && wanted)
    throw new Failure('NOT_ACTIONABLE', `${inWords(itself)} is not ${wanted}`, {
      hint: 'Look for the right element with find.',
    });
  return {...(control ?? itself), ...rest};
}

export async function inspect(
  call: Call,
  {frame, summary, point}: Found & {point?: Point},
  purpose: Purpose,
): Promise<Located> {
  const now = await call.page(frame).inspect(summary.handle, purpose);
  if (!now) throw new Failure('STALE_REF', `${inWords(summary)} left the page as soon as it was found`);
  return usable(now, purpose, {frame, bySelector: true, point});
}

/** A row that is printed on one line has no ref of its own, so it is found by one that it holds. */
async function around(call: Call, inner: Located, role: string, purpose: Purpose): Promise<Located> {
  const {frame, handle} = inner;
  const summary = await call.page(frame).around(handle, role);
  if (!summary) throw new Failure('STALE_REF', `${inWords(inner)} is no longer in a ${role}`);
  return {...(await inspect(call, {frame, summary}, purpose)), bySelector: false};
}

export async function locate(call: Call, targeting: Targeting, purpose: Purpose): Promise<Located> {
  const target = parseTarget(targeting.target);
  if (target.kind === 'ref' && target.around)
    return around(call, await byRef(call, target.ref, 'any'), target.around, purpose);
  if (target.kind === 'ref') return byRef(call, target.ref, purpose);
  return inspect(
    call,
    await (target.kind === 'point' ? byPoint(call, target) : bySelector(call, target, targeting, purpose)),
    purpose,
  );
}

/** The target, or else the element that has the focus, or else the page itself. */
export async function locateOrFocused(
  call: Call,
  {target, within}: Partial<Targeting>,
  purpose: Purpose,
): Promise<Located> {
  if (target) return locate(call, {target, within}, purpose);
  const found = (await descendTo(call)) ?? (await bodyOf(call, call.tab.main));
  if (!found) throw new Failure('NOT_ACTIONABLE', 'the page has nothing to take keys');
  return inspect(call, found, 'keys');
}
