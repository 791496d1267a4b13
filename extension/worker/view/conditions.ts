// Whether a condition holds in a tab: for `expect`, `wait` and `verify`.
import {COMMANDS} from '../../../shared/commands';
import type {Condition} from '../../../shared/commands/condition';
import {Failure} from '../../../shared/request/failure';
import {maskAddresses} from '../../../shared/secrets';
import {formatLine, MASK} from '../../../shared/view/outline';
import {parseTarget} from '../../../shared/view/target';
import {clip, holdsPart, matchesPattern, quote} from '../../../shared/text';
import {withPlainNewlines} from '../../../shared/action/values';
import {described} from '../../../shared/ledger/activity';
import type {Call} from '../request/call';
import {knownSecrets} from '../secrets/known';
import {locate, scopeOf, search, type Found} from './locate';
import {visibleFrames, type Scope} from './visible-frames';

export interface Outcome {
  holds: boolean;
  /** What was there, in words. */
  actual: string;
  /** Each element that fitted, in full. */
  read?: string[];
}

const MOST_MATCHES = 200;
const OPPOSITES: Partial<Record<string, string>> = {enabled: 'disabled'};
const isMissing = (error: unknown) =>
  error instanceof Failure && (error.code === 'NOT_FOUND' || error.code === 'STALE_REF');

const isAbsence = ({absent, state}: Condition) => !!absent !== (state === 'hidden');

async function matchesOf(
  call: Call,
  target: string,
  scope: Scope,
): Promise<{found: Found[]; total: number; excluded: string[]}> {
  const selector = parseTarget(target);
  if (selector.kind !== 'ref' && selector.kind !== 'point') return search(call, selector, scope, {most: MOST_MATCHES});
  try {
    const summary = await locate(call, {target}, 'watching');
    const isDrawn = (await call.page(summary.frame).inspect(summary.handle, 'any'))?.isDrawn;
    return {found: isDrawn ? [{frame: summary.frame, summary}] : [], total: isDrawn ? 1 : 0, excluded: []};
  } catch (error) {
    if (!isMissing(error) || call.tab.obstacle()) throw error;
    return {found: [], total: 0, excluded: []};
  }
}

async function examine(call: Call, {frame, summary}: Found, condition: Condition) {
  const {text, value, state} = condition;
  const page = call.page(frame);
  if (text === undefined && value === undefined && (!state || state === 'visible' || state === 'hidden')) {
    return {fits: true, actual: formatLine(summary), read: formatLine(summary)};
  }
  const details = await page.detailsToCompare(summary.handle, `${text ?? ''} ${value ?? ''}`);
  // An action's record names what it acted on, not what its `expect` looked at.
  if (!COMMANDS[call.command].acts && !call.facts.element?.secret) call.facts.element = described(details);
  // Whether it is empty may be asked; anything more would be a guess at the secret.
  if (details.secret && (value || text)) {
    call.testedSecret = true;
    throw new Failure('PERM_DENIED', 'a condition may not test the content of a secret field', {
      hint: 'Check what the page does with it instead.',
    });
  }
  const opposite = OPPOSITES[state ?? ''];
  const fits =
    (text === undefined ||
      holdsPart(`${details.text} ${details.value}`, text) ||
      !!(await page.findText(text, summary.handle, isAbsence(condition)))) &&
    (value === undefined || [details.value, details.submitted].includes(withPlainNewlines(value))) &&
    (!state ||
      state === 'visible' ||
      state === 'hidden' ||
      (opposite ? !details.states.includes(opposite) : details.states.includes(state)));
  return {
    fits,
    actual: formatLine({...details, name: details.name || clip(details.text, 200), value: clip(details.value, 200)}),
    read: formatLine({
      ...details,
      name: details.text.includes(details.name) ? details.text : `${details.name} ${details.text}`.trim(),
      states: details.states.filter((each) => each !== 'focused' || each === state),
    }),
  };
}

/** How the text would be shown if its first or last word, having a digit or a sign, were a part of a secret. */
function maskedForms(text: string): string[] {
  const words = text.trim().split(/\s+/);
  const isPlain = (word = '') => /^\p{L}*\p{P}?$/u.test(word) && !word.includes('_');
  const ends = words.length > 1 ? [0, words.length - 1] : [];
  return ends.filter((at) => !isPlain(words[at])).map((at) => words.with(at, MASK).join(' '));
}

async function presenceOf(call: Call, condition: Condition, scope: Scope) {
  const {target, text = ''} = condition;
  if (!target) {
    const {scopes, excluded} = await visibleFrames(call, scope);
    const find = async (words: string) => {
      const inFrames = scopes.map(({frame, within}) => call.page(frame).findText(words, within, isAbsence(condition)));
      return (await Promise.all(inFrames)).find(Boolean);
    };
    const around = await find(text);
    const doubtful = !around && isAbsence(condition) ? await Promise.all(maskedForms(text).map(find)) : [];
    if (doubtful.some(Boolean)) excluded.push('a hidden value, of which the text may be a part');
    return {count: around ? 1 : 0, actual: around ? quote(around) : `no text ${quote(text)}`, excluded};
  }
  const {found, total, excluded} = await matchesOf(call, target, scope);
  const examined = await Promise.all(found.map((each) => examine(call, each, condition)));
  const fitting = examined.filter(({fits}) => fits);
  const isFiltered =
    fitting.length < examined.length ||
    text ||
    condition.value !== undefined ||
    !/^(visible|hidden|)$/.test(condition.state ?? '');
  if (isFiltered && total > found.length) excluded.push(`the matches after the first ${MOST_MATCHES}`);
  const count = isFiltered ? fitting.length : total;
  const first = (fitting[0] ?? examined[0])?.actual;
  return {
    count,
    excluded,
    read: fitting.map(({read}) => read),
    actual: first
      ? total > 1
        ? `${count} of ${total} matches, such as ${first}`
        : first
      : `nothing matches ${quote(target)}`,
  };
}

/** A credential in the address is compared whole or not at all, so that it cannot be spelt out by guesses. */
function isAddress(address: string, pattern: string): boolean {
  if (pattern.includes(MASK)) {
    throw new Failure('PROTOCOL', `the url has ${MASK}, which would match any hidden value`, {
      hint: 'Write * for any value, or leave that part out.',
    });
  }
  const comparable = knownSecrets.comparing(pattern, () => knownSecrets.hide(address));
  return matchesPattern(comparable, pattern);
}

export async function evaluate(call: Call, condition: Condition): Promise<Outcome> {
  const {url, text, target, within, count: wantedCount} = condition;
  const frame = await call.document();
  const address = knownSecrets.hide(frame.url);
  const isThere = url === undefined || isAddress(frame.url, url);
  const isAbsent = isAbsence(condition);
  const isOnlyUrl = text === undefined && !target;
  if (url !== undefined && (isOnlyUrl || !isThere)) {
    // It may be the start of a hidden value, so it is not known to be absent.
    const mayBeThere = isThere || matchesPattern(address, maskAddresses(`&${url}`).slice(1));
    return {holds: isOnlyUrl && (isAbsent ? !mayBeThere : isThere), actual: `the address is ${quote(address)}`};
  }

  const scope = await scopeOf(call, {within}).catch((error: unknown) => {
    if (!isMissing(error) || call.tab.obstacle()) throw error;
  });
  if (!scope) return {holds: false, actual: `nothing matches within: ${quote(within ?? '')}`};
  const {count, actual, excluded, read} = await presenceOf(call, condition, scope);
  if (!isAbsent && wantedCount === undefined) return {holds: count > 0, actual, read};
  // What could not be read is not known to be absent.
  const unread = frame.parsed ? excluded : [...excluded, 'the rest of the page, which is still loading'];
  if (count === (wantedCount ?? 0) && unread.length && !count)
    return {holds: false, actual: `${actual}, but this was not read: ${unread.join('; ')}`};
  return {holds: count === (wantedCount ?? 0), actual, read};
}

/** For waiting: a page that is between documents, or too busy to answer, has not met the condition yet. */
export async function evaluateIfReadable(call: Call, condition: Condition): Promise<Outcome> {
  const before = call.tab.main;
  if (call.tab.frames.destinationOf(before.id)) return {holds: false, actual: 'a page is loading'};
  try {
    return await evaluate(call, condition);
  } catch (error) {
    const isPassing = error instanceof Failure && error.code === 'STALE_REF' && !call.signal.aborted;
    if (isPassing) return {holds: false, actual: error.message};
    throw error;
  }
}
