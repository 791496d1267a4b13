// Checks the hit again when the real event arrives, and keeps it from anything but the target.
import {landsOn} from '../act/aim';
import {isBox} from '../act/fields';
import {forgetWithheld, mustWithhold} from '../act/leaving';
import {Describer, type ElementSummary} from '../describe';
import {elementAt, encloses, focusedElement} from '../dom';

/** `text` is keys that must all go to the one field. */
export type Device = 'pointer' | 'hover' | 'keys' | 'text';

const EVENTS: Record<Device, string[]> = {
  pointer: ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'],
  hover: ['pointermove', 'wheel'],
  keys: ['keydown', 'keypress', 'beforeinput', 'keyup'],
  text: ['keydown', 'beforeinput'],
};
/** The events by which a page sends a form. They come after the focus has left the field that was written in. */
const SENDING = ['pointerup', 'mouseup', 'click', 'submit'];

function withhold(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function withholdRewrittenValue(event: Event) {
  // An event's own target stops at the host of a closed shadow root.
  const isByPointer = event instanceof MouseEvent && (event.type !== 'click' || event.detail > 0);
  const hit = (isByPointer ? elementAt(event.clientX, event.clientY) : focusedElement()) ?? document.documentElement;
  if (event.isTrusted && mustWithhold(event, hit)) withhold(event);
}

/** The same field drawn anew, or the next box of a code. */
function continues(field: Element, next: Element): boolean {
  if (!(field instanceof HTMLInputElement && next instanceof HTMLInputElement) || field.type !== next.type)
    return false;
  if (!field.isConnected) return field.name === next.name && field.id === next.id;
  return field.value !== '' && isBox(field) && isBox(next);
}

export class Guard {
  delivered = false;
  blocker?: ElementSummary;
  private readonly armed = new AbortController();

  /** With no `accepts`, this frame is not the one aimed at, and any event in it has gone astray. */
  constructor(
    private readonly device: Device,
    private readonly accepts?: (hit: Element) => boolean,
  ) {
    const options = {capture: true, passive: false, signal: this.armed.signal};
    for (const type of EVENTS[device]) addEventListener(type, (event) => this.check(event), options);
    forgetWithheld();
    for (const type of SENDING) addEventListener(type, withholdRewrittenValue, options);
  }

  static on(device: Device, target: Element | undefined, mayBeRebuilt: boolean): Guard {
    if (!target) return new Guard(device, () => true);
    if (device === 'keys') return new Guard(device, (hit) => encloses(target, hit));
    if (device === 'text') return new Guard(device, (hit) => encloses(target, hit) || continues(target, hit));
    const nameOf = (element: Element) => `${element.localName} ${element.textContent}`;
    const name = mayBeRebuilt && nameOf(target);
    return new Guard(device, (hit) =>
      target.isConnected
        ? landsOn(target, hit)
        : [hit, hit.parentElement].some((each) => each && nameOf(each) === name),
    );
  }

  disarm() {
    this.armed.abort();
  }

  private check(event: Event) {
    // The first event decides. After it the page may move focus or open a menu under the pointer.
    if (!event.isTrusted || (this.delivered && this.device !== 'text')) return;
    if (!this.blocker) {
      const hit =
        (event instanceof MouseEvent
          ? elementAt(event.clientX, event.clientY)
          : (focusedElement() ?? document.activeElement)) ?? document.documentElement;
      const isRight = this.accepts?.(hit) ?? false;
      this.delivered ||= isRight;
      if (isRight || this.device === 'hover') return;
      this.blocker = new Describer().summarise(hit);
    }
    withhold(event);
  }
}
