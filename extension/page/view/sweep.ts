// Finds what changed with no mutation: style that shows or hides, values set by script, new shadow roots.
import {isOnScreen, shadowOf} from '../dom';
import {roleOfObject} from './embedded';
import {hasDrifted} from './facts';
import {isSeen, presenceOf} from './presence';
import type {ViewNode} from './tree';

export interface Drift {
  node: ViewNode;
  kind: 'presence' | 'value' | 'shadow';
}

/** These show nothing of their own. */
const WRAPPERS = new Set(['', 'row', 'cell', 'list', 'listitem']);

const isWrapper = ({facts, parts}: ViewNode) =>
  WRAPPERS.has(facts.role) &&
  parts.some((part) => typeof part !== 'string') &&
  parts.every((part) => typeof part !== 'string' || !part.trim());

/** What an `object` is shows only once it has loaded, or has failed to. */
const hasLoadedSince = ({facts, element}: ViewNode) =>
  facts.role === 'embed' && element instanceof HTMLObjectElement && roleOfObject(element) !== 'embed';

/** `on` is for a small box, whose content is quicker to look at than to measure. */
function placeOf({element, facts}: ViewNode): 'on' | 'off' | 'partly' {
  const box = element.getBoundingClientRect();
  // A box with no height says nothing about where its content is.
  if (!box.height) return 'partly';
  if (isOnScreen(box)) return box.height < innerHeight / 2 && !facts.boxed ? 'on' : 'partly';
  return box.top > 0 || box.top + element.scrollHeight <= 0 ? 'off' : 'partly';
}

/** A table's rows lie in order, so those after the first one below the screen need not be measured. */
function upToScreenEnd({element, parts}: ViewNode): ViewNode['parts'] {
  if (element.localName !== 'tbody' || getComputedStyle(element).display !== 'table-row-group') return parts;
  const first = parts.findIndex(
    (row) => typeof row !== 'string' && row.element.getBoundingClientRect().top > innerHeight,
  );
  return first < 0 ? parts : parts.slice(0, first + 1);
}

export function findDrift(root: ViewNode, {onScreenOnly, hasNewRoots}: {onScreenOnly: boolean; hasNewRoots: boolean}) {
  const found: Drift[] = [];

  /** Returns whether the node is known to be seen. */
  const visit = (node: ViewNode, mayBeOffScreen: boolean): boolean => {
    const {element, facts, presence, parts} = node;
    const isMeasured = mayBeOffScreen && presence !== 'gone' && node !== root;
    const place = isMeasured ? placeOf(node) : undefined;
    if (place === 'off') return false;
    const isPartlyOff = mayBeOffScreen && place !== 'on';
    const foundBefore = found.length;
    // Asking Chrome is what a sweep costs, and a wrapper whose children are all seen need not be asked about.
    let isImplied = presence === 'shown' && (node.isWrapper ??= isWrapper(node));
    for (const part of isPartlyOff ? upToScreenEnd(node) : parts)
      if (typeof part !== 'string') isImplied = visit(part, isPartlyOff) && isImplied;
    const seen = isImplied || (!facts.withdrawn && isSeen(element));
    if (node !== root && (presenceOf(element, facts, seen) !== presence || hasLoadedSince(node))) {
      found.length = foundBefore;
      found.push({node, kind: 'presence'});
    } else if (presence === 'gone') return false;
    else if (facts.live && hasDrifted(element, facts)) found.push({node, kind: 'value'});
    else if (hasNewRoots && !node.shadow && shadowOf(element)) found.push({node, kind: 'shadow'});
    return seen;
  };

  visit(root, onScreenOnly);
  return found;
}
