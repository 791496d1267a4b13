// Real input, through the debugger. Nothing here is ever sent twice.
import {messageOf} from '../../../shared/request/failure';
import {
  chordFor,
  IS_MAC,
  namedKey,
  realModifier,
  type Chord,
  type Key,
  type Modifier,
} from '../../../shared/action/keys';
import {macEditingCommand} from '../../../shared/controls/mac-keys';
import type {Point} from '../../page/act/aim';
import type {Call} from '../request/call';
import {ignore, sleep} from '../request/deadline';
import type {Frame} from '../tab/frames';
import type {Method, Params} from '../tab/protocol';

export type Button = 'left' | 'right' | 'middle';

interface ClickOptions {
  button?: Button;
  count?: number;
  modifiers?: Modifier[];
}

const MODIFIER_BITS = {Alt: 1, Control: 2, Meta: 4, Shift: 8};
const BUTTON_BITS = {left: 1, right: 2, middle: 4};
const UNNAMED_KEY: Key = {key: 'Unidentified', code: '', keyCode: 0};

const bitsOf = (modifiers: Modifier[]) => modifiers.reduce((bits, each) => bits | MODIFIER_BITS[realModifier(each)], 0);

export class Input {
  /** The document that keys are for. */
  typesIn?: Frame;
  /** Keys were held back, because they would have gone to the next document. */
  wasCutShort = false;

  constructor(private readonly call: Call) {}

  /** Moving is aiming: it does not count as sending. */
  async move({x, y}: Point, held?: Button) {
    const event = {x, y, button: held ?? 'none', buttons: held ? BUTTON_BITS[held] : 0} as const;
    // A move waits for the next frame unless another event comes behind it. A release of no button reaches no page.
    const types = held ? (['mouseMoved'] as const) : (['mouseMoved', 'mouseReleased'] as const);
    await Promise.all(types.map((type) => this.dispatch('Input.dispatchMouseEvent', {type, ...event})));
    this.call.tab.pointer = {x, y};
  }

  async click(point: Point, {button = 'left', count = 1, modifiers = []}: ClickOptions = {}) {
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      await Promise.all(
        [true, false].map((isDown) => this.button(point, isDown, {button, count: clickCount, modifiers})),
      );
    }
  }

  /** The button is let go even if the call is stopped, or the page would take it to be held for ever. */
  async hold(point: Point, ms: number, options: ClickOptions) {
    await this.button(point, true, options);
    try {
      await sleep(ms, this.call.signal);
    } catch (error) {
      const release = {type: 'mouseReleased', x: -1, y: -1, button: options.button, clickCount: 1} as const;
      void this.call.tab.session.send('Input.dispatchMouseEvent', release).catch(ignore);
      throw error;
    }
    await this.button(point, false, options);
  }

  button({x, y}: Point, isDown: boolean, {button = 'left', count: clickCount = 1, modifiers = []}: ClickOptions = {}) {
    const type = isDown ? 'mousePressed' : 'mouseReleased';
    const buttons = isDown ? BUTTON_BITS[button] : 0;
    return this.send('Input.dispatchMouseEvent', {
      type,
      x,
      y,
      button,
      buttons,
      clickCount,
      modifiers: bitsOf(modifiers),
    });
  }

  /** With `bare`, modifiers are flags on the key and are not pressed themselves, as is enough for typing. */
  async press({modifiers, key}: Chord, {bare = false} = {}) {
    if (this.isCutShort()) return;
    const held = bare ? [] : modifiers;
    const modifierKey = (index: number, isDown: boolean) =>
      this.key(namedKey(realModifier(held[index] as Modifier)), isDown, held.slice(0, index + Number(isDown)));
    await Promise.all([
      ...held.map((_, index) => modifierKey(index, true)),
      this.key(key, true, modifiers),
      this.key(key, false, modifiers),
      ...held.map((_, index) => modifierKey(held.length - 1 - index, false)),
    ]);
  }

  async insert(text: string) {
    if (!this.isCutShort()) await this.send('Input.insertText', {text});
  }

  /** A key to go down before text is inserted and up after it. It types nothing, whatever the page does with keys. */
  keysAround(text: string) {
    const send = async (key: Key, isDown: boolean) => {
      if (!this.isCutShort()) await this.key(key, isDown, []);
    };
    const last = /[\p{L}\p{N}](?=[^\p{L}\p{N}]*$)/u.exec(text.slice(-100))?.[0];
    return {down: () => send(UNNAMED_KEY, true), up: () => send(last ? chordFor(last).key : UNNAMED_KEY, false)};
  }

  /** Marks the call as sent first: from here on, it is not certain that nothing went out. */
  send<Name extends Method>(method: Name, params: Params<Name>, sessionId?: string) {
    this.call.signal.throwIfAborted();
    this.call.markSent();
    return this.dispatch(method, params, sessionId);
  }

  private isCutShort() {
    const {frames} = this.call.tab;
    const isLeaving = (frame: Frame) => !frame.alive || frames.destinationOf(frame.id) !== undefined;
    return (this.wasCutShort ||= this.call.sent && !!this.typesIn && [this.typesIn, frames.main].some(isLeaving));
  }

  private key({key, code, keyCode, text}: Key, isDown: boolean, modifiers: Modifier[]) {
    const bits = bitsOf(modifiers);
    const typed = isDown && !(bits & ~MODIFIER_BITS.Shift) ? text : undefined;
    const command = IS_MAC && isDown && macEditingCommand(modifiers.map(realModifier), code);
    return this.send('Input.dispatchKeyEvent', {
      type: isDown ? (typed ? 'keyDown' : 'rawKeyDown') : 'keyUp',
      key,
      code,
      modifiers: bits,
      windowsVirtualKeyCode: keyCode,
      text: typed,
      unmodifiedText: typed,
      commands: command ? [command] : undefined,
    });
  }

  /** An event that opens a dialog is not acknowledged until the dialog closes. */
  private async dispatch<Name extends Method>(method: Name, params: Params<Name>, sessionId?: string) {
    const {tab, signal} = this.call;
    const interruption = () => {
      const obstacle = tab.obstacle();
      if (obstacle) throw obstacle;
      return undefined;
    };
    interruption();
    await tab
      .race(tab.session.send(method, params, {signal, sessionId}), signal, interruption)
      .catch((error: unknown) => {
        // It may have arrived, so it is not sent again; the watch finds out.
        if (!/Detached while/.test(messageOf(error))) throw error;
      });
  }
}
