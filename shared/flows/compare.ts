// Whether an action did what the flow saw it do.
import type {Report} from '../action/report';
import {quote} from '../text';
import {ANYTHING, hasWritten} from './answer';
import type {Step} from './flow';
import {isSameButForAges} from './targets';

type Seen = NonNullable<Step['seen']>;

/** Effects too slight to stand in for a real one. */
const SLIGHT = new Set(['focus_only', 'style_only', 'selection_changed']);
/** These set a state, and it is all the same whether it held already. */
const SETTING = new Set(['fill', 'select', 'check']);

export const quoteAll = (texts: string[]) => texts.map(quote).join(' and ');

function hasSeenVerdict(command: string, seen: Seen, {verdict, reason}: Report): boolean {
  if (!seen.verdict || seen.verdict === 'unknown' || seen.verdict === 'not_checked') return true;
  if (SETTING.has(command) && [reason, seen.reason].includes('already_satisfied')) return verdict !== 'navigated';
  const isWeaker = SLIGHT.has(reason) && !!seen.reason && !SLIGHT.has(seen.reason);
  return verdict === seen.verdict && !isWeaker;
}

/** Whether what the report asks for is what the flow does next. */
function isTakenUp({seen}: Step, {next}: Report, following?: string): boolean {
  // A step that a person showed has no wait after it. The run waits for its answer instead.
  const awaitsAnswer = !seen?.verdict && !!seen?.answer?.some((line) => line !== ANYTHING);
  if (next === 'wait') return following === 'wait' || awaitsAnswer;
  return next === 'dismiss' && following === 'dialog' && !seen?.verdict;
}

/** How an action's report differs from what was seen, if it does. `following` is the next step's command. */
export function difference(step: Step, report: Report & {refusal?: string[]}, following?: string): string | undefined {
  const {command, seen = {}} = step;
  const {verdict, reason, next, dialog, refusal = []} = report;
  if (reason === 'refused') return `the app refused it${refusal.length ? `: ${quoteAll(refusal)}` : ''}`;

  const isAsSeen = next === 'proceed' || (next === seen.next && reason === seen.reason);
  if (!isTakenUp(step, report, following) && !(isAsSeen && hasSeenVerdict(command, seen, report))) {
    const saw = seen.verdict ? `, where the flow saw ${seen.verdict}${seen.reason ? ` (${seen.reason})` : ''}` : '';
    return `the verdict is ${verdict} (${reason})${saw}`;
  }
  if (seen.dialog !== undefined && !(dialog && isSameButForAges(seen.dialog, dialog.message))) {
    const now = dialog ? `the dialog says ${quote(dialog.message)}` : 'no dialog opened';
    return `${now}, where the flow saw ${quote(seen.dialog)}`;
  }
  if (seen.writes && next === 'proceed' && !hasWritten(report))
    return 'the page sent nothing to its server, where the flow saw a write';
  return undefined;
}
