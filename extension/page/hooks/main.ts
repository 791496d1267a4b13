// Runs in the page's own world, only in tabs that an agent uses. It reports, and keeps the browser's own windows shut.
import {followAsyncWork} from './async-work';
import * as causes from './causes';
import {ASK, askHooks, channel, PROBE, TELL, type Questions} from './channel';
import {answerForCodeEditors} from './editors';
import {standInForFilePickers} from './file-pickers';
import {followHeldForms, holdWrites} from './hold';
import {followMessages} from './messages';
import {markOwnMotion} from './motion';
import {addEventListener, CustomEvent, Element, Error, ErrorEvent} from './natives';
import {followPrompts} from './prompts';
import {followRequests} from './requests';
import {followTimers, longestLoopMs} from './timers';
import {counts, traceSilentChanges} from './traces';
import {prototypeOf, unwrapAll, whileInstalled, wrapMethod, wrapSetter} from './wrap';

const INPUT = [
  ...['pointerover', 'pointerout', 'pointermove', 'pointerdown', 'pointerup', 'click', 'contextmenu', 'wheel'],
  ...['keydown', 'keyup', 'beforeinput', 'dragstart', 'dragover', 'drop'],
];
const OPERATING = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'contextmenu', 'drop'];

/** Lets the observer ask an element whether it has a handler, which one world cannot see of another. */
function markOperable() {
  const claim = (event: Event) => event.preventDefault();
  const mark = (proceed: () => unknown, self: unknown) => {
    if (self instanceof Element) self.addEventListener(PROBE, claim);
    return proceed();
  };
  wrapMethod(prototypeOf('EventTarget'), 'addEventListener', (proceed, [type], self) =>
    OPERATING.includes(type as string) ? mark(proceed, self) : proceed(),
  );
  for (const owner of [prototypeOf('HTMLElement'), prototypeOf('SVGElement')]) {
    for (const type of OPERATING) {
      wrapSetter(owner, `on${type}`, (proceed, [handler], self) => (handler ? mark(proceed, self) : proceed()));
    }
  }
}

const onInput = (event: Event) => {
  if (event.isTrusted) causes.enter(causes.inputCause());
};
const onError = (event: Event) => {
  if (event instanceof ErrorEvent) causes.noteError((event.error as Error | null)?.message ?? event.message, false);
};
const onRejection = ({reason}: PromiseRejectionEvent) => {
  causes.noteError(reason instanceof Error ? reason.message : typeof reason === 'string' ? reason : '', true);
};

function listen() {
  for (const type of INPUT) addEventListener(type, onInput, whileInstalled);
  addEventListener('error', onError, whileInstalled);
  addEventListener('unhandledrejection', onRejection, whileInstalled);
}

function install() {
  // It has to be the innermost wrapper, so that a held request is still the action's.
  const stopUnlessHolding = holdWrites();
  followHeldForms();
  const answers: Questions = {
    begin() {
      // document.open() takes listeners off the window.
      listen();
      return causes.begin();
    },
    end() {
      causes.end();
      return true;
    },
    uninstall() {
      unwrapAll();
      stopUnlessHolding();
      return true;
    },
    tally: () => ({...causes.tally(), loopMs: longestLoopMs()}),
    afterwards: causes.takeAfterwards,
    origin: causes.originOfChange,
    counts: () => counts,
  };
  const answer = (event: Event) => {
    const name = (event as CustomEvent<keyof Questions>).detail;
    channel.dispatchEvent(new CustomEvent(TELL, {detail: answers[name]()}));
  };
  channel.addEventListener(ASK, answer, whileInstalled);
  followPrompts();
  listen();
  followTimers();
  followAsyncWork();
  followRequests();
  followMessages();
  markOperable();
  markOwnMotion();
  traceSilentChanges();
  answerForCodeEditors();
  standInForFilePickers();
}

if (!askHooks('origin')) install();
