// Runs of items that look alike, such as cards, search results and the terms of a description list.
import {numbered} from '../../../shared/data/records';
import type {Cell} from '../../../shared/data/rows';
import {CELLS} from '../view/roles';
import {childrenOf, collect, type ViewNode} from '../view/tree';
import {addressOf, cellOf, outermost} from './cells';
import {numberIn, type Entry, type Listing} from './tables';

const USUAL_NAMES: Partial<Record<string, string>> = {heading: 'title', link: 'link'};

function fieldName({element, facts}: ViewNode): string {
  const given =
    element.getAttribute('itemprop') ?? [...element.classList].find((name) => /^[a-z_-]{3,30}$/i.test(name));
  return given ?? USUAL_NAMES[facts.role] ?? (element.localName === 'time' ? 'time' : 'text');
}

/** The item's first link is its `url`. A field keeps a link only if it leads elsewhere. */
export function fieldsOf(item: ViewNode): Record<string, Cell> {
  const hasText = (node: ViewNode) =>
    node.facts.live || node.parts.some((part) => typeof part === 'string' && part.trim());
  const isField = (node: ViewNode) => hasText(node) || /^(heading|button)$/.test(node.facts.role);
  const leaves = hasText(item) ? [item] : outermost(item, isField);
  const [url] = collect(item, (node) => !!addressOf(node)).map(addressOf);

  const fields = leaves.map((leaf): [string, Cell] => {
    const cell = cellOf(leaf);
    // An item that is a button, as in a list of chats, is not a button of its row.
    const buttons = leaf.facts.role === 'button' && leaves.length === 1 ? undefined : cell.buttons;
    return [leaf === item ? 'text' : fieldName(leaf), {...cell, buttons, url: cell.url === url ? undefined : cell.url}];
  });
  if (url) fields.push(['url', {text: url}]);
  const names = numbered(fields.map(([name]) => name));
  return Object.fromEntries(fields.map(([, cell], at) => [names[at] ?? '', cell]));
}

export const kindOf = ({element, facts}: ViewNode) =>
  facts.role || `${element.localName} ${(element.classList[0] ?? '').replace(/\d+|odd|even/g, '')}`;

/** The largest group of children that look alike, or those of the given kind. */
export function runIn(node: ViewNode, kind?: string): ViewNode[] {
  const blocks = childrenOf(node).filter(
    ({facts, parts}) =>
      parts.length && !CELLS.has(facts.role) && (!facts.inline || parts.some((part) => typeof part !== 'string')),
  );
  const groups = Map.groupBy(blocks, kindOf);
  if (kind) return groups.get(kind) ?? [];
  return [...groups.values()].reduce((most, group) => (group.length > most.length ? group : most), []);
}

/** Each term of a description list, with all that is said of it. */
function termsIn(list: ViewNode): Entry[] {
  const terms: {node: ViewNode; said: ViewNode[]}[] = [];
  for (const node of outermost(list, ({element}) => /^d[td]$/.test(element.localName))) {
    if (node.element.localName === 'dt') terms.push({node, said: []});
    else terms.at(-1)?.said.push(node);
  }
  return terms.map(({node, said}) => ({
    node,
    read() {
      const cells = said.map(cellOf);
      const url = cells.flatMap((cell) => cell.url ?? []).join(' ') || undefined;
      return {term: cellOf(node), description: {text: cells.map(({text}) => text).join(', '), url}};
    },
  }));
}

export function listRun(holder: ViewNode, kind?: string): Listing {
  if (holder.element.localName === 'dl') return {entries: termsIn(holder)};
  const items = runIn(holder, kind);
  const indexes = items.map(({element}) => numberIn(element.ariaPosInSet));
  const isNumbered = new Set(indexes).size === items.length && !indexes.includes(undefined);
  return {
    entries: items.map((node, at) => ({node, index: isNumbered ? indexes[at] : undefined, read: () => fieldsOf(node)})),
  };
}
