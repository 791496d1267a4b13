// Whether the page, and what it did, are what the flow saw.
import {formatLine} from '../view/outline';
import type {Match, Report} from '../action/report';
import {fold, quote} from '../text';
import {hasWritten} from './answer';
import type {FlowTarget, Step} from './flow';

/** Long texts come clipped, so where either is, only their common start can be compared. */
function isSame(wanted = '', found = ''): boolean {
  const [one = '', other = ''] = [wanted, found].map((text) => fold(text).replace(/…$/, ''));
  return (
    one === other || (found.endsWith('…') && one.startsWith(other)) || (wanted.endsWith('…') && other.startsWith(one))
  );
}

/** An age moves on by itself. A time of day does not: it may be all that tells one slot from the next. */
const AGES = /\b(\d+|an?) ?[a-z]+ ago\b|\bjust now\b/gi;
const isSameButForAges = (wanted: string, found = '') => isSame(wanted.replace(AGES, ''), found.replace(AGES, ''));

export const targetInWords = ({role, name = '', hint, context}: FlowTarget) =>
  formatLine({role, name, hint}) + (context ? ` in ${quote(context)}` : '');

/** The matches that are the target. A name that only contains the wanted one is another name. */
export function fitting(target: FlowTarget, matches: Match[]): Match[] {
  const {role, name, hint, context, nth} = target;
  const namesakes = matches.filter((match) => match.role === role && isSame(name, match.name));
  const fits = namesakes.filter(
    (match) =>
      (hint === undefined || isSame(hint, match.hint)) &&
      (context === undefined || isSameButForAges(context, match.context)),
  );
  return nth && (fits.length > 1 || context === undefined)
    ? fits.filter((match) => match === namesakes[nth - 1])
    : fits;
}

/** Effects too slight to stand in for a real one. */
const SLIGHT = new Set(['focus_only', 'style_only', 'selection_changed']);
/** These set a state, and it is all the same whether it held already. */
const SETTING = new Set(['fill', 'select', 'check']);

/** How an action's report differs from what was seen, if it does. `following` is the next step's command. */
export function difference({command, seen}: Step, report: Report, following?: string): string | undefined {
  const {verdict, reason, next, dialog} = report;
  const outcome = `the verdict is ${verdict} (${reason})`;
  const isAnswered =
    (next === 'wait' && following === 'wait') || (!seen && next === 'dismiss' && following === 'dialog');
  const goesOn = next === 'proceed' || isAnswered || (next === seen?.next && reason === seen.reason);
  if (!seen) return goesOn ? undefined : outcome;

  const isSet = SETTING.has(command) && [reason, seen.reason].includes('already_satisfied') && verdict !== 'navigated';
  const wasUnseen = seen.verdict === 'unknown' || seen.verdict === 'not_checked';
  const isAlike = verdict === seen.verdict && (!SLIGHT.has(reason) || !seen.reason || SLIGHT.has(seen.reason));
  if (!goesOn || !(isAlike || isSet || wasUnseen || isAnswered))
    return `${outcome}, where the flow saw ${seen.verdict}${seen.reason ? ` (${seen.reason})` : ''}`;
  if (seen.dialog !== undefined && !(dialog && isSameButForAges(seen.dialog, dialog.message)))
    return `${dialog ? `the dialog says ${quote(dialog.message)}` : 'no dialog opened'}, where the flow saw ${quote(seen.dialog)}`;
  if (seen.writes && next === 'proceed' && !hasWritten(report))
    return 'the page sent nothing to its server, where the flow saw a write';
  return undefined;
}
