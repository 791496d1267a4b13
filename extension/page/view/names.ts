// Accessible names, after https://www.w3.org/TR/accname-1.2/, but from the mirror and never from a field's value.
import {squash} from '../../../shared/text';
import {matches, referencedBy} from '../dom';
import {secrets} from '../secrets';
import {generatedName} from './generated';
import {isSeen} from './presence';
import {CELLS, GROUPS, NAMED_BY_CONTENT} from './roles';
import {childrenOf, type Tree, type ViewNode} from './tree';

const CAPTIONS = new Map(Object.entries({fieldset: 'legend', table: 'caption', figure: 'figcaption'}));
const LABELABLE = 'input, select, textarea, button, meter, output, progress';

function gather(node: ViewNode, asName: boolean): string {
  let text = '';
  for (const part of node.parts) {
    if (typeof part === 'string') text += part;
    else if (part.presence === 'gone' || (asName && GROUPS.has(part.facts.role))) continue;
    else if (asName && part.facts.label && !part.facts.live) text += ` ${part.facts.label} `;
    else if (asName && part.facts.role === 'img' && part.facts.title) text += ` ${part.facts.title} `;
    else if (asName && part.facts.isInlineBlock) text += ` ${gather(part, asName)} `;
    else if (part.facts.inline || part.facts.role === 'link') text += gather(part, asName);
    else text += ` ${gather(part, asName)} `;
  }
  return text;
}

/** The visible text of a node and all below it. */
export const textOf = (node: ViewNode) => secrets.hide(squash(gather(node, false)));
export const contentName = (node: ViewNode) => secrets.hide(squash(gather(node, true)));

/** An icon's label is often parked off the page, or shrunk to nothing, for screen readers. */
function parkedText({parts}: ViewNode): string {
  const parked = parts
    .filter((part) => typeof part !== 'string')
    .filter(({facts, element}) => (facts.boxed || facts.hidesText) && !facts.withdrawn && isSeen(element));
  return squash(parked.map(({element}) => (element instanceof HTMLElement ? element.innerText : '')).join(' '));
}

/** Names nodes at one moment. `element.labels` searches the whole document each time, so labels are indexed once. */
export class Namer {
  private readonly labelsByRoot = new Map<Node, Map<Element, Element[]>>();

  constructor(private readonly tree: Tree) {}

  nameOf(node: ViewNode): string {
    const {element, facts} = node;
    const name =
      this.joined(referencedBy(element, 'aria-labelledby')) ||
      squash(facts.label) ||
      this.joined(this.labelsOf(node)) ||
      (NAMED_BY_CONTENT.has(facts.role) || CELLS.has(facts.role) ? contentName(node) : '') ||
      (NAMED_BY_CONTENT.has(facts.role) ? parkedText(node) : '') ||
      (NAMED_BY_CONTENT.has(facts.role) && !facts.title ? generatedName(element) : '') ||
      squash(facts.title);
    return secrets.hide(name);
  }

  /** What the page says is wrong with a field. */
  errorOf({element}: ViewNode): string {
    const drawn = (attribute: string) =>
      referencedBy(element, attribute).filter((source) => this.tree.nodes.get(source)?.presence === 'shown');
    return secrets.hide(this.joined(drawn('aria-errormessage')) || this.joined(drawn('aria-describedby')));
  }

  labelsOf(node: ViewNode): Element[] {
    const {element} = node;
    const caption = CAPTIONS.get(element.localName);
    if (caption)
      return childrenOf(node).flatMap((child) => (child.element.localName === caption ? [child.element] : []));
    if (!matches(element, LABELABLE)) return [];

    const root = element.getRootNode() as ParentNode & Node;
    let labels = this.labelsByRoot.get(root);
    if (!labels) {
      labels = Map.groupBy(root.querySelectorAll('label'), (label): Element => label.control ?? label);
      this.labelsByRoot.set(root, labels);
    }
    return labels.get(element) ?? [];
  }

  private joined(sources: Element[]): string {
    const texts = sources.map((source) => {
      const node = this.tree.nodes.get(source);
      if (node && node.presence !== 'gone') return node.facts.label || contentName(node);
      return matches(source, 'textarea') ? '' : source.textContent;
    });
    return squash(texts.join(' '));
  }
}
