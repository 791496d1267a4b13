// Rows, list items and cards: the things that a person points at, which are told whole.
import {DIALOGS, LANDMARKS, TEXT_FIELDS} from './roles';
import {ancestry, walk, type ViewNode} from './tree';

const ROWS = new Set(['row', 'listitem', 'article']);
const CHOICES = new Set(['treeitem', 'option']);
const ROW_NODES = 150;
const CARD_NODES = 60;

/** Whether the node is small, and nothing inside it is `unwanted`. */
export function isSmall(root: ViewNode, most = ROW_NODES, unwanted?: (node: ViewNode) => boolean): boolean {
  let left = most;
  walk(root, (node) => {
    if (node !== root && node.presence === 'shown' && unwanted?.(node)) left = 0;
    return left-- > 0;
  });
  return left > 0;
}

const isAlike = (element: Element, other: Element | null) =>
  other?.localName === element.localName &&
  other.classList[0] === element.classList[0] &&
  other.childElementCount === element.childElementCount;

const isOneOfARun = ({element}: ViewNode) =>
  isAlike(element, element.previousElementSibling) || isAlike(element, element.nextElementSibling);

/** A group of buttons is no row: a row says something besides its controls. */
function hasOwnText(root: ViewNode): boolean {
  let found = false;
  walk(root, ({facts, parts}) => {
    if (facts.role === 'button') return false;
    found ||= parts.some((part) => typeof part === 'string' && !!part.trim());
    return !found;
  });
  return found;
}

/** The row, item or card that the node sits in. */
export function rowOf(node: ViewNode): ViewNode | undefined {
  if (!isSmall(node)) return undefined;
  let card: ViewNode | undefined;
  for (const each of ancestry(node.parent)) {
    const {role} = each.facts;
    if (LANDMARKS.has(role) || DIALOGS.has(role) || !isSmall(each)) break;
    if (ROWS.has(role) || CHOICES.has(role)) return each;
    if (!card && !role && isOneOfARun(each) && hasOwnText(each)) card = each;
  }
  return card;
}

/** A row that holds other rows is a section, or a table that only lays the page out. */
function isPlainRow(node: ViewNode): boolean {
  const {role} = node.facts;
  return ROWS.has(role) && isSmall(node, ROW_NODES, ({facts}) => facts.role === role || facts.role === 'row');
}

function couldBeCard(node: ViewNode): boolean {
  const {facts, element} = node;
  if (facts.role || element.childElementCount < 2) return false;
  const isTooMuch = ({facts: {role}}: ViewNode) => role === 'row' || TEXT_FIELDS.has(role) || LANDMARKS.has(role);
  return isSmall(node, CARD_NODES, isTooMuch) && hasOwnText(node);
}

const shapeOf = ({element}: ViewNode) => `${element.localName}.${element.classList[0] ?? ''}`;

/** The shapes that two neighbours share. It asks the mirror, since the elements may have left the page. */
export function repeatedShapes(siblings: (ViewNode | string)[]): Set<string> {
  const shapes = siblings
    .filter((each) => typeof each !== 'string')
    .filter(({facts, presence}) => !facts.role && presence !== 'gone')
    .map(shapeOf);
  return new Set(shapes.filter((shape, at) => shape === shapes[at - 1]));
}

/** The outermost rows and cards in a node, which may be one itself. `shapes` are those repeated among its siblings. */
export function rowsIn(node: ViewNode, shapes: Set<string>): ViewNode[] {
  if (node.presence === 'gone') return [];
  if (isPlainRow(node) || (shapes.size && shapes.has(shapeOf(node)) && couldBeCard(node))) return [node];
  const inner = repeatedShapes(node.parts);
  return node.parts.flatMap((part) => (typeof part === 'string' ? [] : rowsIn(part, inner)));
}

/** Two columns of a layout look alike too, so a card that stays in the page must be one of three. */
function isOneOfThree({element}: ViewNode): boolean {
  const {previousElementSibling: before, nextElementSibling: after} = element;
  const near = [before?.previousElementSibling, before, after, after?.nextElementSibling];
  return !!element.classList.length && near.filter((other) => isAlike(element, other ?? null)).length >= 2;
}

/** The row or card to tell whole when something in this node changes. It may be the node itself. */
export function rowToTell(node: ViewNode): ViewNode | undefined {
  for (const each of ancestry(node)) {
    const {role} = each.facts;
    if (isPlainRow(each) || (!role && isOneOfThree(each) && couldBeCard(each))) return each;
    if (ROWS.has(role) || LANDMARKS.has(role) || DIALOGS.has(role) || each.parts.length > ROW_NODES) break;
  }
  return undefined;
}
