// Where a form goes and what it carries. This runs in both worlds of a document.
import {isCsrfToken} from '../../../shared/consent/holding';
import {Element, Reflect, URL, WeakSet} from '../hooks/natives';

const {HTMLFormElement} = window;
const TYPED_IN = /^(text|textarea|search|email|url|tel|password)$/;
const SEARCH_NAME = /^(q|s|k|wd|query|terms?|keywords?)$|search|filter/i;

// A form's fields hide its own members of the same name, such as `action`, `method` and `elements`.
const attributeOf = (element: Element, name: string) => Element.prototype.getAttribute.call(element, name);

export const controlsOf = (form: HTMLFormElement) =>
  [...Reflect.get(HTMLFormElement.prototype, 'elements', form)] as HTMLInputElement[];

/** The button that submits a form can override its settings. */
export const settingOf = (form: HTMLFormElement, submitter: Element | null, name: string) =>
  submitter?.getAttribute(`form${name}`) ?? attributeOf(form, name);

export function targetOfForm(form: HTMLFormElement, submitter: Element | null) {
  const method = settingOf(form, submitter, 'method')?.toUpperCase() ?? '';
  const action = settingOf(form, submitter, 'action');
  return {
    method: method === 'POST' || method === 'DIALOG' ? method : 'GET',
    url: action ? (URL.parse(action, document.baseURI)?.href ?? '') : document.URL,
  };
}

function isSearchBox(field: HTMLInputElement): boolean {
  const isMarked = field.type === 'search' || !!field.closest('search, [role=search], [role=searchbox]');
  return isMarked || (field.type === 'text' && SEARCH_NAME.test(field.name));
}

/** A framework may keep a field's default in step with its value, and then only its input events tell of typing. */
export const typedIn = new WeakSet<EventTarget>();

const hasTypedText = (field: HTMLInputElement) =>
  TYPED_IN.test(field.type) && (field.value !== field.defaultValue || typedIn.has(field)) && !isSearchBox(field);

/** Whether a GET of the form would carry typed text that is no search, or ticked rows with a token to act on them. */
export function writesByGet(form: HTMLFormElement): boolean {
  const sent = controlsOf(form).filter(({name, value, disabled}) => !!name && !!value && !disabled);
  const hasTicks = sent.some(({type, checked}) => type === 'checkbox' && checked);
  return sent.some(hasTypedText) || (hasTicks && sent.some(({name}) => isCsrfToken(name)));
}
