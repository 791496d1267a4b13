// Changes that alter how the page looks but none of its lines.
import {encloses, matches} from '../dom';
import type {AttributeEdit} from '../read/restyled';
import {touchesSheet} from '../view/mirror';

/** What a library sets on the target only because it is hovered, pressed or focused. */
const AIMING = /focus|hover|ripple|wave|press|touch|tooltip|describedby|whatin|modality/i;

const sheetTexts = new WeakMap<CSSStyleSheet, {rules: number; text: string}>();

/** Another site's style sheet cannot be read. */
function textOfSheet(sheet: CSSStyleSheet): string | undefined {
  try {
    const known = sheetTexts.get(sheet);
    if (known?.rules === sheet.cssRules.length) return known.text;
    const text = Array.from(sheet.cssRules, ({cssText}) => cssText).join('');
    sheetTexts.set(sheet, {rules: sheet.cssRules.length, text});
    return text;
  } catch {
    return undefined;
  }
}

/** Whether the browser itself gives the attribute a meaning. Nearly all that it knows have a property. */
function isBuiltIn(element: Element, attribute: string): boolean {
  if (!(element instanceof HTMLElement) || /^(aria-|class$|for$)/.test(attribute)) return true;
  for (const name in element) if (name.toLowerCase() === attribute) return true;
  return false;
}

/** Any other attribute does nothing unless a style sheet names it, or a custom element reads it. */
function isStyled(element: Element, attribute: string): boolean {
  if (isBuiltIn(element, attribute) || element.localName.includes('-')) return true;
  const {styleSheets, adoptedStyleSheets} = element.getRootNode() as Document | ShadowRoot;
  return [...styleSheets, ...adoptedStyleSheets].some((sheet) => {
    const text = textOfSheet(sheet);
    return text === undefined || text.includes(attribute) || text.includes('@import');
  });
}

export class StyleChanges {
  private readonly attributes = new Map<Element, Map<string, string | null>>();
  private readonly added = new Set<Element>();
  private readonly removed: string[] = [];
  private restyled = false;

  constructor(private readonly target?: Element) {}

  hear(record: MutationRecord, isDrawn: boolean) {
    const {target, attributeName, addedNodes, removedNodes} = record;
    this.restyled ||= touchesSheet(record);
    if (!isDrawn) return;
    if (attributeName) {
      const olds = this.attributes.get(target as Element) ?? new Map<string, string | null>();
      if (!olds.has(attributeName)) olds.set(attributeName, record.oldValue);
      this.attributes.set(target as Element, olds);
    }
    for (const node of addedNodes) if (node instanceof Element) this.added.add(node);
    for (const node of removedNodes)
      if (node instanceof Element && !this.added.delete(node)) this.removed.push(markup(node));
  }

  /** The attributes whose change shows, as far as can be told. */
  get edits(): AttributeEdit[] {
    return this.allEdits().filter(({element, attribute}) => isStyled(element, attribute));
  }

  /** A tracker marks what was clicked. Anywhere else, an attribute that no style uses may be the app's own state. */
  get hasUnstyledChange(): boolean {
    return this.allEdits().some(({element}) => !this.target || !encloses(element, this.target));
  }

  /** Whether the page looks different now from how it began. */
  get remain(): boolean {
    if (this.restyled || this.edits.length) return true;
    const added = [...this.added].filter(
      (element) => element.checkVisibility() && !this.isAiming(element, classesAround(element)),
    );
    return added.map(markup).sort().join() !== this.removed.filter(Boolean).sort().join();
  }

  private allEdits(): AttributeEdit[] {
    return [...this.attributes]
      .filter(([element]) => element.isConnected && !this.added.has(element))
      .flatMap(([element, olds]) => [...olds].map(([attribute, old]) => ({element, attribute, old})))
      .filter(({element, attribute, old}) => this.differs(element, attribute, old));
  }

  private differs(element: Element, name: string, old: string | null): boolean {
    const now = element.getAttribute(name);
    if ((now ?? '') === (old ?? '') && (now === old || name === 'class' || name === 'style')) return false;
    if (name !== 'class') return !this.isAiming(element, name);
    const [before, after] = [new Set(old?.match(/\S+/g)), new Set(element.classList)];
    return [...before.symmetricDifference(after)].some(
      (token) => !/focus|hover/i.test(token) && !this.isAiming(element, token),
    );
  }

  private isAiming(element: Element, word: string): boolean {
    return !!this.target && AIMING.test(word) && (encloses(this.target, element) || encloses(element, this.target));
  }
}

/** A ripple may come in a plain holder. */
const classesAround = (element: Element) =>
  [element, element.firstElementChild].map((each) => each?.getAttribute('class')).join(' ');

/** Enough to tell a redrawn element from a different one. Empty for what is never drawn. */
const markup = (element: Element) =>
  matches(element, 'script, template, [hidden]') || AIMING.test(classesAround(element)) ? '' : element.outerHTML;
