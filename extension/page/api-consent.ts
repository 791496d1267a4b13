// What the worker asks of this document in order to put a question to the user.
import {MASK} from '../../shared/view/outline';
import type {NamedValue} from '../../shared/consent/question';
import {clip} from '../../shared/text';
import {inspect} from './act/element';
import {fieldKind} from './act/fields';
import {Describer, steadyTextOf} from './describe';
import {closest, matches} from './dom';
import {elementOf, findElement} from './handles';
import {observer} from './observer';
import {secrets} from './secrets';
import {checkedState, valueOf} from './view/facts';
import {ancestry, collect, type ViewNode} from './view/tree';

const MOST_FIELDS = 30;
const OUTLINE = {outline: '3px solid #e8930c', outlineOffset: '3px'};
/** In case the worker dies before it can take the outline off. */
const OUTLINE_MS = 60_000;
const GLANCE_MS = 4000;
const CHECKS = '[type=checkbox], [type=radio], [aria-checked]';
let outlined: Animation | undefined;

const isField = (element: Element) => !!fieldKind(element) || matches(element, `select, [type=file], ${CHECKS}`);
const fieldsIn = (root: ViewNode) => collect(root, ({element}) => isField(element)).map(({element}) => element);
const heldBy = (field: Element) =>
  matches(field, CHECKS) ? checkedState(field).replace('unchecked', '') : valueOf(field);

/** With no form, what is sent is taken to be in the nearest part of the page that has fields. */
function surroundings(element: Element, form?: HTMLFormElement): Element[] {
  // A field named `elements` hides the form's own.
  if (form)
    return [...Reflect.get(HTMLFormElement.prototype, 'elements', form), ...fieldsIn(new Describer().nodeOf(form))];
  for (const node of ancestry(new Describer().nodeOf(element))) {
    const fields = fieldsIn(node);
    if (fields.length || node.facts.role.endsWith('dialog')) return fields;
  }
  return [];
}

function shown(fields: Element[]): NamedValue[] {
  const filled = fields.filter((field) => isField(field) && !matches(field, '[type=hidden]') && heldBy(field));
  const listed = filled.slice(0, MOST_FIELDS).map((field) => {
    const {name, hint, role, secret} = inspect(field);
    return {name: clip(name || (hint ?? role), 80), value: secret ? MASK : clip(secrets.mask(heldBy(field)), 2000)};
  });
  const left = filled.length - listed.length;
  return left ? [...listed, {name: '…', value: `and ${left} more`}] : listed;
}

/** A field named `action` or `method` hides the form's property of that name, so attributes are read. */
function destinationOf(element: Element, form: HTMLFormElement): string {
  const attribute = (name: string) => element.getAttribute(`form${name}`) ?? form.getAttribute(name);
  return `${attribute('method')?.toUpperCase() ?? 'GET'} ${URL.parse(attribute('action') ?? '', document.baseURI)?.href ?? ''}`;
}

export const consenting = {
  /** `digest` differs once anything that the user's answer rests on does. It holds secrets, and is never shown. */
  aboutToSend(handle: number) {
    observer().sync();
    const element = elementOf(handle);
    const {identity, href} = inspect(element);
    const form = ((element as HTMLInputElement).form ?? closest(element, 'form')) as HTMLFormElement | undefined;
    const fields = [...new Set(surroundings(element, form))];
    const frame = form ?? closest(element, 'dialog, [role=dialog], [role=alertdialog]');
    const wording = frame && steadyTextOf(new Describer().nodeOf(frame));
    const destination = form && destinationOf(element, form);
    const values = fields.map((field) => [heldBy(field), (field as HTMLInputElement).value]);
    return {
      fields: shown(fields),
      form: destination && clip(destination, 500),
      digest: JSON.stringify([location.href, identity, href, destination, wording, values]),
    };
  },

  /** An animation draws it without touching the document. */
  outline(handle: number, how: 'on' | 'off' | 'in_view') {
    const element = findElement(handle);
    if (how === 'in_view') element?.scrollIntoView({block: 'center', behavior: 'instant'});
    if (how === 'in_view' && outlined?.playState === 'running') return;
    outlined?.cancel();
    if (how !== 'off') outlined = element?.animate([OUTLINE, OUTLINE], how === 'on' ? OUTLINE_MS : GLANCE_MS);
  },

  /** A link in an editor may be one that the agent has just typed. */
  linksTo: (url: string) => [...document.links].some((link) => link.href === url && !link.isContentEditable),
};
