// Lines that tell an agent nothing, or nothing that the line beside them does not.
import {MASK, type Line} from '../../../shared/view/outline';
import {fold} from '../../../shared/text';
import type {Describer} from '../describe';
import {matches} from '../dom';
import type {Printed} from '../view/lines';
import {textOf} from '../view/names';
import {isInScrolledPane} from '../view/presence';
import {CELLS, CONTROLS, GROUPS} from '../view/roles';
import {ancestry, childrenOf, type ViewNode} from '../view/tree';

const PUNCTUATION = /^[\s|·•.,;:/›»()]+$/;
const SEPARATOR = 'hr, [role=separator], [class*=separator], [class*=divider], [class*=spacer]';
const WORKING_WORDS = /^(?!\w+thing|warning|missing)(\p{L}+ing|please wait)\b.{0,40}(…|\.\.\.)$/iu;
/** In a status line these need no dots. */
const WORKING_STATUS = /^(saving|sending|loading|uploading|submitting|processing|working|please wait)$/i;
/** Farther off the page than this, a control was put there on purpose. */
const PARKED_PX = 500;

export const isPunctuation = (text: string) => PUNCTUATION.test(text) && !text.includes(MASK);

/** Such as "Saving…". */
export const saysItWorks = ({role, name}: Line) =>
  WORKING_WORDS.test(name) || (role === 'status' && WORKING_STATUS.test(name));

const wordsOf = (text: string) => fold(text).match(/[\p{L}\p{N}]+|•{4}/gu) ?? [];

function saysAllOf(name: string | undefined, text: string): boolean {
  if (!name) return false;
  const [known, words] = [new Set(wordsOf(name)), wordsOf(text)];
  return words.length > 0 && words.every((word) => known.has(word));
}

/** The name of the control that the node is a label of, if that control is shown. */
function nameGivenBy({element}: ViewNode, describer: Describer): string | undefined {
  const control = element instanceof HTMLLabelElement && element.control && describer.nodes.get(element.control);
  return control && control.presence === 'shown' ? describer.nameOf(control) : undefined;
}

/** Text that is already in the name of the control that it labels, or that it lies in. */
function repeatsName({node, line: {name: text}}: Printed, describer: Describer): boolean {
  for (const each of ancestry(node).take(4)) {
    const isControl = CONTROLS.has(each.facts.role) && !GROUPS.has(each.facts.role);
    const name = isControl ? describer.nameOf(each) : nameGivenBy(each, describer);
    if (saysAllOf(name, text)) return true;
  }
  const children = node.parts.length < 200 ? childrenOf(node) : [];
  return children.some((child) => saysAllOf(nameGivenBy(child, describer), text));
}

function isEmptyControl({node, line}: Printed): boolean {
  if (line.name || line.value || node.facts.opaque || textOf(node)) return false;
  if (matches(node.element, SEPARATOR) && !matches(node.element, '[aria-valuenow], a[href], button')) return true;
  const isItem = line.role === 'menuitem' && !childrenOf(node).length;
  return isItem && node.element.clientWidth * node.element.clientHeight === 0;
}

/** A table's body, or a pane around one list, listens on behalf of what is inside. */
function onlyListens({node, line}: Printed): boolean {
  if (line.role !== 'clickable' || line.name || line.states?.length) return false;
  const [only, another] = childrenOf(node);
  const holdsOneList = !!only && !another && (GROUPS.has(only.facts.role) || only.facts.role === 'table');
  return holdsOneList || matches(node.element, 'tbody, thead');
}

export function isNoise(printed: Printed, describer: Describer): boolean {
  const {node, line, isOwn} = printed;
  if (isOwn && (node.operable || CONTROLS.has(line.role))) return isEmptyControl(printed) || onlyListens(printed);
  const isWholeCell = CELLS.has(node.facts.role) && !childrenOf(node).length;
  if (isPunctuation(line.name)) return !isWholeCell && (!isOwn || line.role === 'listitem');
  return !isOwn && repeatsName(printed, describer);
}

/** Off the page until the pointer or the focus comes, as a skip link is, or the actions of a table's row. */
export function isParked({element}: ViewNode): boolean {
  const {right, bottom} = element.getBoundingClientRect();
  return Math.min(right + scrollX, bottom + scrollY) < -PARKED_PX && !isInScrolledPane(element);
}

/** What a person at the screen neither sees nor needs. A brief view leaves it to `snapshot`. */
export function isAside({node, line, isOwn}: Printed): boolean {
  const {element} = node;
  if (!isOwn) return false;
  if (line.role === 'heading') return node.facts.boxed && element.clientWidth <= 1 && element.clientHeight <= 1;
  if (line.role === 'clickable' && !line.name) return getComputedStyle(element).cursor.endsWith('-resize');
  return line.role === 'link' && isParked(node) && getComputedStyle(element).position === 'absolute';
}

/** Leaves out a caption that stands right before or after the field or the group that it names. */
export function* withoutCaptions<Each extends Pick<Printed, 'line'>>(lines: Iterable<Each>): Generator<Each> {
  const names = (named: Each | undefined, {line}: Each) =>
    !line.role &&
    !!line.name &&
    line.name === named?.line.name &&
    /box$|^(group|radiogroup|region|navigation|slider|spinbutton|switch|radio)$/.test(named.line.role);
  let held: Each | undefined;
  let last: Each | undefined;
  for (const each of lines) {
    if (held && !names(each, held)) yield held;
    held = undefined;
    if (each.line.role || !each.line.name) yield each;
    else if (!names(last, each)) held = each;
    last = each;
  }
  if (held) yield held;
}
