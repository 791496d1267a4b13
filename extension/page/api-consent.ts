// What the worker asks of this document in order to put a question to the user.
import type {Field} from '../../shared/consent/holding';
import {clip} from '../../shared/text';
import {inspect} from './act/element';
import {fieldKind} from './act/fields';
import {controlsOf, targetOfForm} from './consent/forms';
import {stakesAround} from './consent/stakes';
import {Describer, steadyTextOf} from './describe';
import {closest, matches} from './dom';
import {elementOf, findElement, handleOf} from './handles';
import {observer} from './observer';
import {checkedState, valueOf} from './view/facts';
import {ancestry, collect, type ViewNode} from './view/tree';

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
  if (form) return [...controlsOf(form), ...fieldsIn(new Describer().nodeOf(form))];
  for (const node of ancestry(new Describer().nodeOf(element))) {
    const fields = fieldsIn(node);
    if (fields.length || node.facts.role.endsWith('dialog')) return fields;
  }
  return [];
}

function filledIn(fields: Element[]): Field[] {
  return fields.flatMap((field): Field[] => {
    if (field instanceof HTMLInputElement && field.type === 'hidden')
      return field.name && field.value ? [{name: field.name, value: field.value, type: 'hidden'}] : [];
    if (!isField(field) || !heldBy(field)) return [];
    const {name, hint, role, secret} = inspect(field);
    return [{name: clip(name || (hint ?? role), 80), value: heldBy(field), type: secret ? 'password' : undefined}];
  });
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
    const target = form && targetOfForm(form, element);
    const destination = target && `${target.method} ${target.url}`;
    const stakes = stakesAround(element);
    const amounts = stakes.find(({name}) => name === 'amount');
    const values = fields.map((field) => [heldBy(field), (field as HTMLInputElement).value]);
    return {
      fields: filledIn(fields),
      form: destination,
      stakes,
      digest: JSON.stringify([location.href, identity, href, destination, wording, amounts, values]),
    };
  },

  stakesOf: (handle: number) => stakesAround(elementOf(handle)),

  /** `isMarked`: an attribute has a library ask first or send another method, as `data-confirm` and `hx-delete` do. */
  linkAround(handle: number) {
    const element = elementOf(handle);
    const link = closest(element, 'a[href], area[href]') ?? element;
    const isMarked = link.getAttributeNames().some((name) => /confirm|method|-(post|put|patch|delete)$/.test(name));
    return {handle: handleOf(link), isMarked};
  },

  /** Only a secure page has `serviceWorker`. */
  hasServiceWorker: () => 'serviceWorker' in navigator && !!navigator.serviceWorker.controller,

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
