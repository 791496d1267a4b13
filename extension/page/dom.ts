// The flat tree: the document as it is drawn, through open and closed shadow roots.

const HOSTS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);

export function shadowOf(element: Element): ShadowRoot | undefined {
  const tag = element.localName;
  if (!HOSTS.has(tag) && !tag.includes('-')) return undefined;
  if (!(element instanceof HTMLElement)) return undefined;
  return chrome.dom.openOrClosedShadowRoot(element) ?? undefined;
}

/** The elements outside shadow roots that may have one. Touching an element costs, so the commonest that cannot are left out. */
export const possibleHosts = () =>
  document.querySelectorAll(':not(a, br, button, code, dd, dt, em, img, input, li, option, strong, td, th, tr)');

// A form's fields hide its own members of the same name, and `children`, `matches` and the like are names that fields have.
const member = <Name extends keyof Element>(element: Element, name: Name) =>
  Reflect.get(Element.prototype, name, element) as Element[Name];
export const childElements = (element: Element) => [...member(element, 'children')];
export const matches = (element: Element | null | undefined, selector: string) =>
  !!element && Element.prototype.matches.call(element, selector);

/** `assignedSlot` is null under a closed root, so the slot is looked for from inside. */
export function parentOf(element: Element): Element | undefined {
  const parent = member(element, 'parentNode');
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return undefined;
  const slots = shadowOf(parent)?.querySelectorAll('slot') ?? [];
  return [...slots].find((slot) => slot.assignedElements().includes(element)) ?? parent;
}

/** The element, then each of its ancestors. */
export function* lineage(element?: Element): Generator<Element> {
  for (let each = element; each; each = parentOf(each)) yield each;
}

export const encloses = (outer: Element, inner?: Element) => lineage(inner).some((each) => each === outer);
export const closest = (element: Element | undefined, selector: string) =>
  lineage(element).find((each) => matches(each, selector));

export function elementAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y) ?? undefined;
  for (let inner; hit && (inner = shadowOf(hit)?.elementFromPoint(x, y)) && inner !== hit && encloses(hit, inner);) {
    hit = inner;
  }
  return hit;
}

export function focusedElement(): Element | undefined {
  let focused = document.activeElement ?? undefined;
  for (let inner; focused && (inner = shadowOf(focused)?.activeElement);) focused = inner;
  return focused === document.body && !document.body.isContentEditable ? undefined : focused;
}

/** The elements that an attribute such as aria-labelledby names. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const root = element.getRootNode() as Partial<Document>;
  const ids = element.getAttribute(attribute)?.trim().split(/\s+/) ?? [];
  return ids.flatMap((id) => root.getElementById?.(id) ?? []);
}

export const isOnScreen = ({top, left, bottom, right}: DOMRect) =>
  bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;

export const nextFrame = () => new Promise((done) => requestAnimationFrame(done));

/** Resolves after the tasks that are already queued. */
export const nextTask = () => scheduler.postTask(() => undefined);
