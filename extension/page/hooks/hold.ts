// Holds a page's writes before they start, so that the user can see them and the page keeps its state.
// The page can get round all of this. What does so meets the tab's blocking rule, which is the guarantee.
import type {HoldEvents} from '../../../shared/consent/holding';
import {start} from './causes';
import {followAnswers, mode} from './held';
import {listen, tell} from './hold-channel';
import {holdForms} from './hold-forms';
import {holdRequests} from './hold-requests';
import {AbortController, performance} from './natives';
import {takeUndoing, whileInstalled} from './wrap';

/** After a yes, the debugger hears of the request within this time. */
const STARTING_MS = 150;

/**
 * Holds nothing until the worker sets a mode. Returns a function that takes the wrappers out again: at once, or when
 * the mode is next `off`. They outlast the other hooks because the tab's block outlasts the debugger.
 */
export function holdWrites(): () => void {
  if (tell('probe', null)) return () => undefined;
  const installed = new AbortController();
  let isNeeded = true;
  holdRequests();
  holdForms(installed.signal);
  const undoing = takeUndoing();
  const stopIfIdle = () => {
    if (isNeeded || mode !== 'off') return;
    installed.abort();
    for (const undo of undoing.splice(0).reverse()) undo();
  };
  followAnswers(installed.signal, stopIfIdle);
  return () => {
    isNeeded = false;
    stopIfIdle();
  };
}

/** A held form or beacon leaves no promise for the watch to wait on, so it is counted as work here. */
export function followHeldForms() {
  const {signal} = whileInstalled;
  listen(
    'held',
    ({id, write}) => {
      if (write.type !== 'Document' && write.type !== 'Ping') return;
      const job = start('task', 'a write that is held');
      const end = (answer: HoldEvents['answered']) => {
        if (answer.id === id) job.expiresAt = performance.now() + (answer.send ? STARTING_MS : 0);
      };
      listen('answered', end, signal);
    },
    signal,
  );
}
