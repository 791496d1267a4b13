// A step's target: how a recorded element becomes one, and which elements of a page fit it.
import type {Match} from '../action/report';
import type {Described} from '../ledger/activity';
import {fold, quote} from '../text';
import {formatLine, MASK} from '../view/outline';
import type {FlowTarget} from './flow';
import type {Parameters} from './parameters';
import {literal, placesIn} from './template';

/** Long texts come clipped, so where either is, only their common start can be compared. */
export function isSame(wanted = '', found = ''): boolean {
  const [one = '', other = ''] = [wanted, found].map((text) => fold(text).replace(/…$/, ''));
  return (
    one === other || (found.endsWith('…') && one.startsWith(other)) || (wanted.endsWith('…') && other.startsWith(one))
  );
}

/** An age moves on by itself. A time of day does not: it may be all that tells one slot from the next. */
const AGES = /\b(\d+|an?) ?[a-z]+ ago\b|\bjust now\b/gi;
export const isSameButForAges = (wanted: string, found = '') =>
  isSame(wanted.replace(AGES, ''), found.replace(AGES, ''));

export function targetInWords({role, name = '', hint, context, cell}: FlowTarget): string {
  const element = formatLine({role, name, hint});
  if (cell) return `${element} in the row of ${quote(cell)}`;
  return context ? `${element} in ${quote(context)}` : element;
}

const hasPlace = (template = '') => placesIn(template).size > 0;

export function targetFor({role, name, hint, context, position}: Described, parameters: Parameters): FlowTarget {
  // Of a name that holds a secret, only the start is known.
  const echoed = parameters.within(name.includes(MASK) ? `${name.slice(0, name.indexOf(MASK))}…` : name);
  // A button that says just what was typed is more likely a coincidence than an echo.
  const isCoincidence = role === 'button' && /^\{\{[^{}]+\}\}$/.test(echoed);
  const own = {role, name: (isCoincidence ? literal(name) : echoed) || undefined, hint: hint && literal(hint)};
  // The rest of a record's row is that record's own, and will be different for the next one.
  const cell = position?.cells?.map((text) => parameters.within(text)).find(hasPlace);
  if (cell) return hasPlace(own.name) ? own : {...own, cell};

  const around = context && !context.includes(MASK) ? parameters.within(context) : undefined;
  // A position says nothing of which record is meant, so it must not decide between records.
  const isOfRecord = hasPlace(own.name) || hasPlace(around);
  return {...own, context: around, css: position && !isOfRecord ? literal(position.css) : undefined};
}

/** The matches with the target's role and name. A name that only contains the wanted one is another name. */
export const namesakesOf = ({role, name}: FlowTarget, matches: Match[]) =>
  matches.filter((match) => match.role === role && isSame(name, match.name));

/** The matches that the target's words describe. */
export const fitting = (target: FlowTarget, matches: Match[]) =>
  namesakesOf(target, matches).filter(
    ({hint, context}) =>
      (target.hint === undefined || isSame(target.hint, hint)) &&
      (target.context === undefined || isSameButForAges(target.context, context)),
  );

/** Those of `fits` that the target's `nth` leaves. */
export function chosenByNth(target: FlowTarget, fits: Match[], matches: Match[], version: number): Match[] {
  const {nth, context} = target;
  if (!nth) return fits;
  if (version > 1) return fits.slice(nth - 1, nth);
  if (fits.length === 1 && context !== undefined) return fits;
  return fits.filter((match) => match === namesakesOf(target, matches)[nth - 1]);
}
