// Runs in the extension's isolated world of each frame that an agent reads.
import {Failure} from '../../shared/request/failure';
import type {KnownSecret} from '../../shared/secrets/known';
import {acting} from './api-acting';
import {consenting} from './api-consent';
import {extracting} from './api-data';
import {doubtfulAfter, reading} from './api-reading';
import {stopWatching, watching} from './api-watching';
import {collected, evenIfDetached, frameIds, handleOf} from './handles';
import {askHooks} from './hooks/channel';
import {stopObserving} from './observer';
import {forgetReadings} from './read/readings';
import {guardingSecrets} from './secrets/api';
import {freshSecrets, takeSecrets} from './secrets/learn';
import {knownHandlers} from './view/operable';

const api = {
  ...reading,
  ...extracting,
  ...acting,
  ...watching,
  ...consenting,
  ...guardingSecrets,

  /** Leaves nothing running. Handles stay, so that refs still work when the agent returns. */
  release() {
    stopWatching();
    stopObserving();
    forgetReadings();
    consenting.outline(0, 'off');
    askHooks('uninstall');
  },
};

/** Called on an element that the debugger has found. */
const onElement = {
  handleOf,
  holdsFrame(element: Element, frameId: string) {
    frameIds.set(element, frameId);
    return handleOf(element);
  },
  hasHandler(element: Element) {
    knownHandlers.add(element);
  },
};

export type PageApi = typeof api;
export type ElementApi = typeof onElement;

export interface PageAnswer {
  value?: unknown;
  failure?: ReturnType<Failure['toJSON']>;
  /** Secret values that the worker has not been told yet, for it to hide in what it says. */
  secrets?: KnownSecret[];
  /** Handles whose refs can be forgotten. */
  collected?: number[];
  /** Elements that only Chrome's accessibility tree can describe. */
  doubtful?: number[];
}

const nestedTooDeep = () =>
  new Failure('NOT_ACTIONABLE', 'the page is nested too deeply to be read', {hint: 'Try screenshot.'});

/** Answers in JSON, which crosses the debugger far faster than an object does. */
async function call(name: keyof PageApi, args: unknown[], known?: KnownSecret[]): Promise<string> {
  takeSecrets(known);
  const answer: PageAnswer = {};
  try {
    answer.value = await (api[name] as (...args: unknown[]) => unknown)(...args.map((arg) => arg ?? undefined));
  } catch (error) {
    const isTooDeep = error instanceof RangeError && error.message.includes('call stack');
    answer.failure = (isTooDeep ? nestedTooDeep() : Failure.from(error)).toJSON();
  }
  answer.doubtful = doubtfulAfter(name);
  if (collected.length) answer.collected = collected.splice(0);
  answer.secrets = freshSecrets();
  return JSON.stringify(answer);
}

// An element with the id "tabwitness" would also be a global, so only an own property counts.
if (!Object.hasOwn(globalThis, 'tabwitness')) {
  Object.defineProperty(globalThis, 'tabwitness', {
    value: {call, onElement, element: evenIfDetached, isHere: () => true},
  });
}
