// Stops a form before the page is left, so that it stays as it was filled. After a yes, a copy of its data is sent.
import type {Field, Write} from '../../../shared/consent/holding';
import {controlsOf, settingOf, targetOfForm, typedIn, writesByGet} from '../consent/forms';
import {hold, mode} from './held';
import {AbortController, addEventListener, CustomEvent, Element, Object, Reflect, WeakSet} from './natives';
import {prototypeOf, wrapMethod} from './wrap';

const {AbortSignal, DataTransfer, FormData, HTMLFormElement, JSON, ShadowRoot} = window;
const {navigation} = window as Partial<Window>;
const [submit, requestSubmit] = ['submit', 'requestSubmit'].map(
  (name) => Reflect.get(HTMLFormElement.prototype, name) as () => void,
) as [() => void, () => void];

/** A form is sent in a task of its own, shortly after it is submitted. */
const SENDING_MS = 1000;
/** The forms that are on their way after a yes. */
const allowed = new WeakSet<HTMLFormElement>();
let leaving: AbortController | undefined;

/** A timer would be taken for work of the page's, and waited for. */
const afterSending = (work: () => void) => AbortSignal.timeout(SENDING_MS).addEventListener('abort', work);

export function fieldsOf(data: FormData, form?: HTMLFormElement): Field[] {
  const controls = form ? controlsOf(form) : [];
  const unseen = controls.filter(({type}) => type === 'hidden' || type === 'password');
  const types = Object.fromEntries(unseen.map(({name, type}) => [name, type as Field['type']]));
  return [...data].map(([name, value]) => ({
    name,
    value: typeof value === 'string' ? value : value.name && `the file ${value.name} (${value.size} bytes)`,
    type: Object.hasOwn(types, name) ? types[name] : undefined,
  }));
}

function inputFor(name: string, value: FormDataEntryValue) {
  if (typeof value === 'string') return Object.assign(document.createElement('input'), {type: 'hidden', name, value});
  const chosen = new DataTransfer();
  if (value.name) chosen.items.add(value);
  return Object.assign(document.createElement('input'), {type: 'file', name, files: chosen.files});
}

function copyOf(form: HTMLFormElement, submitter: Element | null, data: FormData) {
  const copy = document.createElement('form');
  for (const name of ['action', 'method', 'enctype', 'target', 'accept-charset', 'rel']) {
    const value = settingOf(form, submitter, name);
    if (value !== null) copy.setAttribute(name, value);
  }
  copy.append(...[...data].map(([name, value]) => inputFor(name, value)));
  return copy;
}

function sendCopy(copy: HTMLFormElement) {
  // In a shadow root the page's listeners do not hear of the copy, and so cannot add to it.
  const host = Object.assign(document.createElement('div'), {hidden: true});
  host.attachShadow({mode: 'closed'}).append(copy);
  document.documentElement.append(host);
  allowed.add(copy);
  Reflect.apply(submit, copy, []);
  afterSending(() => host.remove());
}

const windowNameOf = (form: HTMLFormElement, submitter: Element | null) =>
  settingOf(form, submitter, 'target') ?? document.querySelector('base[target]')?.getAttribute('target') ?? '';

function leavesThisDocument(form: HTMLFormElement, submitter: Element | null): boolean {
  const ownNames = ['', '_self', window.name, ...(window.parent === window ? ['_parent', '_top'] : [])];
  return ownNames.includes(windowNameOf(form, submitter));
}

function describe(form: HTMLFormElement, submitter: Element | null, data: FormData): Write {
  const opensWindow = !leavesThisDocument(form, submitter);
  return {type: 'Document', ...targetOfForm(form, submitter), fields: fieldsOf(data, form), opensWindow};
}

function mustHold(form: HTMLFormElement, submitter: Element | null): boolean {
  if (mode === 'off' || allowed.has(form)) return false;
  const {method, url} = targetOfForm(form, submitter);
  return url.startsWith('http') && (method === 'POST' || (method === 'GET' && writesByGet(form)));
}

/**
 * A page takes the next `load` of the frame that its form is aimed at for the server's answer. The form would have cut
 * the frame's blank page short, so that one's `load` is kept from the page, and a refusal is told by one.
 */
function pauseFrameNamed(name: string): (isSent: boolean) => void {
  const frame = [...document.querySelectorAll('iframe')].find((each) => !!name && each.name === name);
  const swallow = (event: Event) => {
    if (event.target === frame) event.stopImmediatePropagation();
  };
  if (frame) document.addEventListener('load', swallow, {capture: true});
  return (isSent) => {
    document.removeEventListener('load', swallow, {capture: true});
    if (!isSent) frame?.dispatchEvent(new CustomEvent('load'));
  };
}

function holdForm(form: HTMLFormElement, submitter: HTMLElement | null, given?: FormData | null) {
  const data = given ?? new FormData(form, submitter);
  const copy = copyOf(form, submitter, data);
  const write = describe(form, submitter, data);
  const superseded = new AbortController();
  // As in the browser, the last form that would leave the page replaces any before it.
  if (!write.opensWindow) {
    leaving?.abort();
    leaving = superseded;
  }
  const resumeFrame = pauseFrameNamed(windowNameOf(form, submitter));
  void hold(write, superseded.signal).then((send) => {
    resumeFrame(send);
    if (send) sendCopy(copy);
  });
}

/** For a form whose `submit` event did not get as far as the window. */
function onNavigate(event: NavigateEvent) {
  const {sourceElement: source} = event;
  const submitter = source instanceof HTMLFormElement ? null : (source as HTMLButtonElement | null);
  const form = submitter ? submitter.form : source;
  // A form that another document aims at this frame has been held there.
  if (!(form instanceof HTMLFormElement) || !event.cancelable || event.defaultPrevented) return;
  if (!leavesThisDocument(form, submitter) || !mustHold(form, submitter)) return;
  event.preventDefault();
  holdForm(form, submitter, event.formData);
}

function onSubmitLast(event: SubmitEvent) {
  const {target: form, submitter} = event;
  if (!(form instanceof HTMLFormElement) || event.defaultPrevented || !event.isTrusted) return;
  if (!mustHold(form, submitter)) return;
  event.preventDefault();
  holdForm(form, submitter);
}

/** Where only forms are held, the page's own handler must wait too, since it may send the form by script. */
function onSubmitFirst(event: SubmitEvent) {
  const {target: form, submitter} = event;
  if (mode !== 'forms' || !(form instanceof HTMLFormElement) || !mustHold(form, submitter)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const describeNow = () => describe(form, submitter, new FormData(form, submitter));
  const shown = describeNow();
  void hold(shown).then((send) => {
    if (!send || JSON.stringify(describeNow()) !== JSON.stringify(shown)) return;
    allowed.add(form);
    Reflect.apply(requestSubmit, form, submitter instanceof Element ? [submitter] : []);
    afterSending(() => allowed.delete(form));
  });
}

/** A `submit` event stays within its shadow root, so each root that may see one needs listeners of its own. */
function listenForSubmits(signal: AbortSignal) {
  function onSubmit(this: EventTarget, event: Event) {
    onSubmitFirst(event as SubmitEvent);
    // Added at the last moment, it runs after the page's own listeners, which may cancel the event.
    this.addEventListener('submit', onSubmitLast as EventListener, {signal, once: true});
  }
  const listenIn = (root: unknown) => {
    if (mode !== 'off' && root instanceof ShadowRoot)
      root.addEventListener('submit', onSubmit, {signal, capture: true});
  };
  const onPress = (event: Event) => event.composedPath().forEach(listenIn);
  const onInput = (event: Event) => typedIn.add(event.composedPath()[0] ?? window);
  const listenInWindow = () => {
    addEventListener('submit', onSubmit, {signal, capture: true});
    addEventListener('input', onInput, {signal, capture: true});
    for (const type of ['click', 'keydown']) addEventListener(type, onPress, {signal, capture: true});
  };
  listenInWindow();
  wrapMethod(prototypeOf('Element'), 'attachShadow', (proceed) => {
    const root = proceed();
    listenIn(root);
    return root;
  });
  // Writing a document anew takes the listeners off its window.
  for (const method of ['open', 'write', 'writeln']) {
    wrapMethod(prototypeOf('Document'), method, (proceed) => {
      const result = proceed();
      listenInWindow();
      return result;
    });
  }
}

export function holdForms(signal: AbortSignal) {
  navigation?.addEventListener('navigate', onNavigate, {signal});
  listenForSubmits(signal);
  wrapMethod(prototypeOf('HTMLFormElement'), 'submit', (proceed, _, form: HTMLFormElement) => {
    if (form.isConnected && mustHold(form, null)) holdForm(form, null);
    else proceed();
  });
}
