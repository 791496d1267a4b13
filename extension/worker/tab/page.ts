// Calls into the observer of one document, putting it there first if need be.
import {failureFrom} from '../../../shared/envelope';
import {Failure, messageOf} from '../../../shared/failure';
import type {ElementApi, PageAnswer, PageApi} from '../../page/main';
import {ignore} from '../deadline';
import {retire} from '../refs';
import {describeException} from './console-log';
import type {Context, Frame} from './frames';
import {injectObserver} from './inject';
import type {Tab} from './tab';

export type Page = {
  [Name in keyof PageApi]: (...args: Parameters<PageApi[Name]>) => Promise<Awaited<ReturnType<PageApi[Name]>>>;
};

/** How long a page that has already let one call down gets to show that it is back. */
const STUCK_MS = 2000;
/** These write to the page, so a call that may have got through is not made again. */
const WRITES = new Set<keyof PageApi>([
  'paste',
  'setValue',
  'choose',
  'scroll',
  'giveStaged',
  'stagePiece',
  'stageFile',
]);
const OPERATING = /^(click|dblclick|mousedown|mouseup|pointerdown|pointerup|contextmenu|drop)$/;

export const documentGone = () => new Failure('STALE_REF', 'the document was replaced');

const inject = (tab: Tab, frame: Frame) =>
  (frame.injecting ??= injectObserver(tab.id, !!frame.parentId).finally(() => (frame.injecting = undefined)));

/** For a document that is still being parsed, so that the observer is there when that ends. */
export function injectAhead(tab: Tab, frame: Frame) {
  if (!tab.frames.ownWorlds.has(frame.id)) inject(tab, frame).catch(ignore);
}

async function makeWorld(tab: Tab, frame: Frame, signal: AbortSignal): Promise<Context> {
  const world = () => tab.frames.ownWorlds.get(frame.id);
  const {sessionId} = tab.frames.pageWorlds.get(frame.id) ?? {};
  const attempt = async () => {
    await inject(tab, frame);
    // Word of the new world comes by another road, and is sure to be here once the debugger has answered.
    if (!world()) await tab.session.send('Runtime.evaluate', {expression: '0'}, {sessionId, signal});
    return world();
  };
  // The debugger can tell of a new document before the browser knows, and then the first goes to the old one.
  const made = attempt()
    .catch(ignore)
    .then(async (first) => first ?? (await attempt()) ?? 'it does not let scripts in')
    .catch(messageOf);
  const context = await tab.race<Context | string>(made, signal, world);
  if (typeof context !== 'string') return context;
  throw new Failure('NOT_ACTIONABLE', `the page cannot be read: ${context}`, {
    hint: 'Open a web page, or try screenshot.',
  });
}

/** Click handlers that were added before the hooks came can only be had from the debugger. */
async function learnHandlers(tab: Tab, context: Context) {
  const {uniqueId: uniqueContextId, sessionId} = context;
  const {result} = await tab.session.send('Runtime.evaluate', {expression: 'document', uniqueContextId}, {sessionId});
  const everywhere = {objectId: result.objectId ?? '', depth: -1, pierce: true};
  const {listeners} = await tab.session.send('DOMDebugger.getEventListeners', everywhere, {sessionId});
  const nodes = new Set(listeners.flatMap(({type, backendNodeId}) => (OPERATING.test(type) && backendNodeId) || []));
  await Promise.allSettled([...nodes].slice(0, 500).map((node) => onElement(tab, context, node, 'hasHandler', [])));
}

export async function worldOf(tab: Tab, frame: Frame, signal: AbortSignal): Promise<Context> {
  await tab.race(tab.session.attach(), signal, ignore);
  const context = tab.frames.ownWorlds.get(frame.id) ?? (await makeWorld(tab, frame, signal));
  if (frame.predatesHooks && frame.url.startsWith('http'))
    await tab.race((context.handlersLearnt ??= learnHandlers(tab, context).catch(ignore)), signal, ignore);
  return context;
}

/** Calls the observer with an element that the debugger knows by its node id. */
export async function onElement(
  tab: Tab,
  context: Context,
  backendNodeId: number,
  name: keyof ElementApi,
  args: string[],
  signal?: AbortSignal,
) {
  const options = {sessionId: context.sessionId, signal};
  const {object} = await tab.session.send('DOM.resolveNode', {backendNodeId, executionContextId: context.id}, options);
  const objectId = object.objectId ?? '';
  const functionDeclaration = `function () { return tabwitness.onElement.${name}(this, ...${JSON.stringify(args)}) }`;
  const {result} = await tab.session.send('Runtime.callFunctionOn', {objectId, functionDeclaration}, options);
  void tab.session.send('Runtime.releaseObject', {objectId}, {sessionId: context.sessionId}).catch(ignore);
  return result.value as number;
}

async function evaluate(
  tab: Tab,
  frame: Frame,
  name: keyof PageApi,
  args: unknown[],
  signal: AbortSignal,
): Promise<PageAnswer> {
  const {uniqueId: uniqueContextId, sessionId} = await worldOf(tab, frame, signal);
  const expression = `tabwitness.call(${JSON.stringify(name)}, ${JSON.stringify(args)})`;
  const call = {expression, uniqueContextId, awaitPromise: true};
  const {result, exceptionDetails} = await tab.session.send('Runtime.evaluate', call, {sessionId, signal});
  if (exceptionDetails) throw new Error(describeException(exceptionDetails));
  return JSON.parse(result.value as string) as PageAnswer;
}

async function awaitRecovery(tab: Tab, frame: Frame, signal: AbortSignal) {
  if (await tab.until(() => !frame.stuck || !frame.alive || tab.obstacle(), frame.parentId ? 0 : STUCK_MS, signal))
    return;
  throw new Failure('TIMEOUT', 'the page is not responding', {
    hint: 'Give it time, or close the tab. Other tabs still work.',
  });
}

/** Marks the frame as stuck until it answers anything at all. */
export function noteStuck(tab: Tab, frame: Frame) {
  const {sessionId} = tab.frames.pageWorlds.get(frame.id) ?? {};
  const answered = tab.session.send(
    'Runtime.evaluate',
    {expression: '0'},
    {sessionId, signal: new AbortController().signal},
  );
  frame.stuck ??= answered.catch(ignore).then(() => {
    frame.stuck = undefined;
    tab.notify();
  });
}

async function callPage(tab: Tab, frame: Frame, name: keyof PageApi, args: unknown[], signal: AbortSignal) {
  const interruption = () => {
    const failure = tab.obstacle() ?? (frame.alive ? undefined : documentGone());
    if (failure) throw failure;
    return undefined;
  };
  interruption();
  if (frame.stuck) await awaitRecovery(tab, frame, signal);
  const once = () => tab.race(evaluate(tab, frame, name, args, signal), signal, interruption);
  const answer = await once().catch(async (error: unknown) => {
    const isTimeout = signal.aborted && (signal.reason as Partial<Failure>).code !== 'ABORTED';
    if (isTimeout && tab.session.isAttached) noteStuck(tab, frame);
    if (error instanceof Failure || signal.aborted) throw error;
    // The error for a context that has gone can come just ahead of the event that says why.
    await tab.until(() => !frame.alive || tab.obstacle(), 50, signal);
    interruption();
    if (WRITES.has(name)) throw error;
    return once();
  });
  for (const secret of answer.secrets ?? []) tab.secrets.learn(secret);
  for (const handle of answer.collected ?? []) retire(frame, handle);
  if (answer.failure) throw failureFrom(answer.failure);
  return answer.value;
}

export function pageOf(tab: Tab, frame: Frame, signal: AbortSignal): Page {
  return new Proxy({} as Page, {
    get:
      (_, name) =>
      (...args: unknown[]) =>
        callPage(tab, frame, name as keyof PageApi, args, signal),
  });
}
