// What one cell or field says to a person who looks at it.
import type {Cell} from '../../../shared/data/rows';
import {squash} from '../../../shared/text';
import {isSecret, secrets} from '../secrets';
import {contentName, textOf} from '../view/names';
import {CHECKABLE} from '../view/roles';
import {childrenOf, collect, walk, type ViewNode} from '../view/tree';

/** Further left than any scrolling puts a part of a cell. */
const PARKED_PIXELS = 2000;

/** The wanted nodes under `root` that lie in no other. */
export function outermost(root: ViewNode, wanted: (node: ViewNode) => boolean): ViewNode[] {
  const found: ViewNode[] = [];
  walk(root, (node) => {
    const isWanted = node !== root && node.presence === 'shown' && wanted(node);
    if (isWanted) found.push(node);
    return !isWanted;
  });
  return found;
}

/** A copy of the node with some of its descendants taken out. */
function without(root: ViewNode, unwanted: ViewNode[]): ViewNode {
  const leftOut = new Set(unwanted);
  const copy = (node: ViewNode): ViewNode => {
    const parts = node.parts.map((part) => {
      if (typeof part === 'string') return part;
      return leftOut.has(part) ? ' ' : copy(part);
    });
    return {...node, parts};
  };
  return leftOut.size ? copy(root) : root;
}

/** Text for screen readers, in a box of one pixel. */
const isForListeners = ({facts, element}: ViewNode) =>
  facts.boxed && element.clientWidth <= 1 && element.clientHeight <= 1;

/** Some apps keep a row's actions far off the page until the pointer is over the row. */
const isParked = ({facts, element}: ViewNode, cell: ViewNode) =>
  !facts.inline &&
  !facts.role &&
  element.getBoundingClientRect().right < cell.element.getBoundingClientRect().left - PARKED_PIXELS;

/** A link that leads nowhere is a button too. One that opens a list or stays pressed shows a value of its row. */
function isActionButton({facts, element}: ViewNode): boolean {
  if (facts.role === 'link') return /^(#|javascript:.*)$/is.test(element.getAttribute('href') ?? '');
  return facts.role === 'button' && !element.ariaPressed && !(element.ariaHasPopup && element.textContent.trim());
}

const controlsIn = (node: ViewNode) => outermost(node, ({facts}) => facts.role === 'button' || facts.role === 'link');
const hasWords = (text: string) => /[\p{L}\p{N}]/u.test(text);

/** A strip of links and buttons, such as "Edit | Quick edit | Trash". */
function isToolbar(node: ViewNode): boolean {
  if (node.facts.inline || node.facts.role) return false;
  const controls = controlsIn(node);
  return controls.length > 2 && controls.some(isActionButton) && !hasWords(textOf(without(node, controls)));
}

/** Links or buttons, with a few words at most around them, such as "Page 1 of 3". */
export function isPager(cell: ViewNode): boolean {
  const controls = controlsIn(cell);
  return controls.length > 0 && textOf(without(cell, controls)).length <= 30;
}

export const isTickBox = ({facts}: ViewNode) => CHECKABLE.has(facts.role);

function valueIn(node: ViewNode): string {
  if (isTickBox(node)) return /unchecked|checked|mixed/.exec(node.facts.states)?.[0] ?? '';
  return isSecret(node.element) ? '' : node.facts.value;
}

function contentOf(node: ViewNode): string {
  const values = collect(node, (each) => each.facts.live || isTickBox(each)).map(valueIn);
  return secrets.hide(squash([textOf(node), ...values].join(' ')));
}

export function addressOf({element}: ViewNode): string | undefined {
  const isLink = element instanceof HTMLAnchorElement && /^(https?|mailto):/.test(element.href);
  return isLink && !/^#?$/.test(element.getAttribute('href') ?? '') ? element.href : undefined;
}

/** Its text and its controls' values, or else what it says to a screen reader. */
export function cellOf(node: ViewNode): Cell {
  if (!childrenOf(node).length && !node.facts.opaque && !isActionButton(node) && !isTickBox(node))
    return {text: textOf(node) || secrets.hide(squash(node.facts.role === 'img' ? node.facts.label : ''))};

  const onPage = without(
    node,
    outermost(node, (each) => isParked(each, node)),
  );
  const unseen = outermost(onPage, isForListeners);
  const seen = without(onPage, unseen);
  const buttons = isActionButton(node) ? [seen] : outermost(seen, (each) => isActionButton(each) || isToolbar(each));
  const rest = isActionButton(node) ? undefined : without(seen, buttons);
  const spoken = () => (unseen[0] ? textOf(unseen[0]) : '');

  const text = contentOf(seen) || contentName(seen) || spoken();
  const addresses = rest ? collect(rest, (each) => !!addressOf(each)).map(addressOf) : [];
  const url = [...new Set(addresses)].join(' ') || undefined;
  if (!buttons.length) return {text, url};

  const say = squash(buttons.map((button) => (button.facts.live ? button.facts.label : textOf(button))).join(' '));
  const beside = rest ? contentOf(rest) || contentName(rest) : '';
  const isSeparator = buttons.length > 1 && !hasWords(beside);
  return {text: text || secrets.hide(say), url, buttons: {say: secrets.hide(say), rest: isSeparator ? '' : beside}};
}

/** A header's words, without its tick box, its filter field and its hints for screen readers. */
export function titleOf(header: ViewNode): string {
  const unseen = outermost(header, isForListeners);
  const seen = without(header, unseen);
  return textOf(seen) || contentName(seen) || (unseen[0] ? textOf(unseen[0]) : '');
}

/** Whether it shows nothing but a tick box. */
export const isOnlyTickBox = (cell: ViewNode) =>
  collect(cell, isTickBox).length > 0 && !textOf(without(cell, outermost(cell, isForListeners)));
