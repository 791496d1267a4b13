// What the page says is at stake in an action: the row that the target is in, its group, and the amounts near it.
import type {NamedValue} from '../../../shared/consent/question';
import {clip} from '../../../shared/text';
import {Describer, rowOf} from '../describe';
import {closest, lineage} from '../dom';
import {textOf} from '../view/names';
import {DIALOGS} from '../view/roles';
import {ancestry} from '../view/tree';

const SHOWN_CHARS = 400;
const MOST_AMOUNTS = 3;
/** With no form, amounts are looked for in a part of the page of at most this much text. */
const NEARBY_CHARS = 2000;
const CURRENCY = String.raw`(?:\p{Sc}|\b(?:${Intl.supportedValuesOf('currency').join('|')}|kr|zł|Kč)(?!\p{L}))`;
const AMOUNT = new RegExp(String.raw`${CURRENCY}\s?\d|\d\s?${CURRENCY}`, 'u');
const TOTAL = /total|gesamt|summe|due|合計|总计|итого/i;

const linesOf = (element: Element) =>
  (element instanceof HTMLElement ? element.innerText : '')
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);

/** The totals, or else the last amounts, which is where a bill has its total. */
function amountsIn(element: Element): string[] {
  const lines = linesOf(element);
  const amounts = lines.flatMap((line, index) => {
    const hasFigure = AMOUNT.test(line) || (TOTAL.test(line) && /\d/.test(line));
    const label = /\p{L}{4}/u.test(line) ? '' : (lines[index - 1] ?? '');
    const isUnderTotal = TOTAL.test(label) && /\d/.test(line);
    return hasFigure || isUnderTotal ? [clip(`${label} ${line}`.trim(), 120)] : [];
  });
  const totals = amounts.filter((line) => TOTAL.test(line));
  return (totals.length ? totals : amounts).slice(-MOST_AMOUNTS);
}

function amountsNear(target: Element): string[] {
  const form = closest(target, 'form, dialog, [role=dialog], [role=alertdialog]');
  for (const part of lineage(form ?? target)) {
    if (part !== form && part.textContent.length > NEARBY_CHARS) break;
    const amounts = part === target ? [] : amountsIn(part);
    if (amounts.length) return amounts;
  }
  return [];
}

export function stakesAround(target: Element): NamedValue[] {
  const describer = new Describer();
  const node = describer.nodeOf(target);
  const row = rowOf(node);
  const around = ancestry(node.parent);
  const group = around.find(({facts}) => facts.role === 'group' || facts.role === 'radiogroup');
  const dialog = around.find(({facts}) => DIALOGS.has(facts.role));
  // A row has its own amounts in its text, and those of other rows are not at stake.
  const amounts = row && !closest(target, '[type=submit]') ? [] : amountsNear(target);
  const stakes = [
    {name: 'row', value: row ? textOf(row) : ''},
    {name: 'group', value: group ? describer.nameOf(group) : ''},
    {name: 'dialog', value: dialog ? textOf(dialog) : ''},
    {name: 'amount', value: amounts.join('\n')},
  ];
  return stakes.filter(({value}) => value).map(({name, value}) => ({name, value: clip(value, SHOWN_CHARS)}));
}
