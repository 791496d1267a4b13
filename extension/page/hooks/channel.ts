// How the observer, in the isolated world, talks to the hooks, in the page's own world.
import type {Work} from '../../../shared/action/work';

// Both worlds load this file, and the observer has no use for the rest of natives.ts.
const {CustomEvent, performance} = window;

/** Whose work is running: this action's, an earlier action's, the page's own, or nobody knows. */
export type Origin = 'own' | 'earlier' | 'ambient' | 'unknown';

/** Things that an action did which leave no trace in the document. */
export type Trace =
  | 'socket_send'
  | 'stylesheet'
  | 'look'
  | 'value'
  | 'field'
  | 'address'
  | 'clipboard'
  | 'worker'
  | 'frame'
  | 'media'
  | 'storage'
  | 'connection'
  | 'broadcast'
  | 'browser';

/** What the hooks know of a request and the debugger does not. */
export interface RequestNote {
  url: string;
  /** The number of the action that caused it. 0 is the page itself, or a loop. */
  action: number;
  isOwn: boolean;
  /** It is not the action's, and the page had not been making it either. */
  isNew: boolean;
  ignoresAnswer: boolean;
  sendsCookies: boolean;
}

/** Tells the action's requests and errors from the page's own, which the debugger cannot. */
export interface Attribution {
  /** Every request made by script during the watch, in order. */
  requests: RequestNote[];
  foreignErrors: string[];
}

/** The latest writes and exceptions that came after the watch of whatever caused them. */
export interface Afterwards {
  requests: RequestNote[];
  errors: {message: string; action: number}[];
}

export interface Tally {
  work: Work[];
  /** Timers set through the hooks since the watch began, by anyone. */
  timers: number;
  traces: Trace[];
  /** What the page did by itself during the watch. */
  foreignTraces: Trace[];
  /** The page left a trace by itself that it had not been leaving. */
  hasNewHabit: boolean;
  /** The longest period, up to a second, among the page's own running timers. */
  loopMs: number;
  attribution: Attribution;
}

export interface Questions {
  /** Answers with the action's number. */
  begin: () => number;
  end: () => true;
  tally: () => Tally;
  afterwards: () => Afterwards;
  origin: () => Origin;
  /** How often each has happened in this document. A late value is one that an earlier action's work set. */
  counts: () => {shadowRoots: number; sheetEdits: number; values: number; lateValues: number; internals: number};
  uninstall: () => true;
}

export const ASK = 'tabwitness:ask';
export const TELL = 'tabwitness:tell';
/** Sent to an element, and cancelled by the hooks if the element has a pointer handler. */
export const PROBE = 'tabwitness:probe';

/** Sent to a pane or an animation, and cancelled by the hooks if the page itself set it moving. */
export const RESTLESS = 'tabwitness:restless';

export const isAffirmed = (question: typeof PROBE | typeof RESTLESS, about: EventTarget) =>
  !about.dispatchEvent(new CustomEvent(question, {cancelable: true}));

/** Both worlds see it, and document.open(), which clears the window's listeners, leaves its listeners alone. */
export const channel: EventTarget = performance;

/** Undefined when the hooks are not there, as in a frame that may not run scripts. */
export function askHooks<Name extends keyof Questions>(name: Name) {
  let answer: unknown;
  const hear = (event: Event) => (answer = (event as CustomEvent<unknown>).detail);
  channel.addEventListener(TELL, hear);
  channel.dispatchEvent(new CustomEvent(ASK, {detail: name}));
  channel.removeEventListener(TELL, hear);
  return answer as ReturnType<Questions[Name]> | undefined;
}
