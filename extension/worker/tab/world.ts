// The extension's own world in a document, which can open closed shadow roots, and the observer in it.
import {Failure, messageOf} from '../../../shared/request/failure';
import type {ElementApi} from '../../page/main';
import observerFile from '../../page/main.ts?file';
import {ignore} from '../request/deadline';
import {describeException} from './console-log';
import type {Context, Frame} from './frames';
import {requireSiteAccess} from './site-access';
import type {Tab} from './tab';

/** The debugger can tell of a new document before the browser knows of it, and then the first goes to the old one. */
const INJECTIONS = 3;
/** An injection goes to every frame, and one that is frozen never answers. */
const OTHER_FRAMES_MS = 200;
const OPERATING = /^(click|dblclick|mousedown|mouseup|pointerdown|pointerup|contextmenu|drop)$/;

/** The latest injection into all of a tab's frames, and the frames that have relied on it. */
const shared = new WeakMap<Tab, {startedAt: number; done: Promise<unknown>; users: WeakSet<Frame>}>();

/** As a file, the observer is compiled once for all the pages of a process. */
const injectFile = (tab: Tab, allFrames: boolean) =>
  chrome.scripting.executeScript({target: {tabId: tab.id, allFrames}, injectImmediately: true, files: [observerFile]});

/** The debugger's ids cannot aim a script at one frame. If each had an injection of its own, n frames would cost n². */
function injectEverywhere(tab: Tab, frame: Frame) {
  let latest = shared.get(tab);
  if (!latest || latest.startedAt < frame.bornAt || latest.users.has(frame)) {
    latest = {startedAt: performance.now(), done: injectFile(tab, true), users: new WeakSet()};
    shared.set(tab, latest);
  }
  latest.users.add(frame);
  return latest.done;
}

function inject(tab: Tab, frame: Frame) {
  frame.injecting ??= (frame.parentId ? injectEverywhere(tab, frame) : injectFile(tab, false)).finally(
    () => (frame.injecting = undefined),
  );
  return frame.injecting;
}

/** For a document that is still being parsed, so that the observer is there when that ends. */
export function injectAhead(tab: Tab, frame: Frame) {
  if (!tab.frames.ownWorlds.has(frame.id)) inject(tab, frame).catch(ignore);
}

/** Returns why it failed, if it says. */
async function injectAndWait(tab: Tab, frame: Frame, signal: AbortSignal): Promise<string> {
  await requireSiteAccess(tab.frames.originOf(tab.main));
  const world = () => tab.frames.ownWorlds.get(frame.id);
  const before = world();
  const {sessionId} = tab.frames.pageWorlds.get(frame.id) ?? {};
  const injected = inject(tab, frame)
    // Word of a new world comes by another road, and is sure to be here once the debugger has answered.
    .then(async () => world() ?? tab.session.send('Runtime.evaluate', {expression: '0'}, {sessionId, signal}))
    .then(() => '', messageOf);
  const patience = before && frame.parentId ? [tab.until(ignore, OTHER_FRAMES_MS, signal).then(() => '')] : [];
  return tab.race(Promise.race([injected, ...patience]), signal, () => (world() === before ? undefined : ''));
}

/**
 * Evaluates a call of the observer, putting that in if it turns out to be missing. A world may be there without it:
 * Chrome makes one anew for a frame's next document.
 */
export async function askObserver(tab: Tab, frame: Frame, expression: string, signal: AbortSignal) {
  await tab.race(tab.session.attach(), signal, ignore);
  let problem = '';
  for (let left = INJECTIONS; ; left--) {
    const context = tab.frames.ownWorlds.get(frame.id);
    if (context) {
      const call = {expression, uniqueContextId: context.uniqueId, awaitPromise: true};
      const options = {sessionId: context.sessionId, signal};
      const {result, exceptionDetails} = await tab.session.send('Runtime.evaluate', call, options);
      if (!exceptionDetails) return {context, value: result.value as unknown};
      problem = describeException(exceptionDetails);
      if (!/Error: tabwitness\b/.test(problem)) throw new Error(problem);
    }
    if (!left || !frame.alive) break;
    problem = await injectAndWait(tab, frame, signal);
  }
  throw new Failure('NOT_ACTIONABLE', `the page cannot be read: ${problem || 'it does not let scripts in'}`, {
    hint: 'Open a web page, or try screenshot.',
  });
}

/** Click handlers that were added before the hooks came can only be had from the debugger. */
async function learnHandlers(tab: Tab, frame: Frame, context: Context) {
  // Asked about another world's `document`, Chrome mixes up the two worlds' objects, and may later crash the tab.
  const pageWorld = tab.frames.pageWorlds.get(frame.id);
  if (!pageWorld) return;
  const {uniqueId: uniqueContextId, sessionId} = pageWorld;
  const {result} = await tab.session.send('Runtime.evaluate', {expression: 'document', uniqueContextId}, {sessionId});
  const everywhere = {objectId: result.objectId ?? '', depth: -1, pierce: true};
  const {listeners} = await tab.session.send('DOMDebugger.getEventListeners', everywhere, {sessionId});
  const nodes = new Set(listeners.flatMap(({type, backendNodeId}) => (OPERATING.test(type) && backendNodeId) || []));
  await Promise.allSettled([...nodes].slice(0, 500).map((node) => onElement(tab, context, node, 'hasHandler', [])));
}

/** The world, with the observer in it and knowing the page's handlers. */
export async function worldOf(tab: Tab, frame: Frame, signal: AbortSignal): Promise<Context> {
  const known = tab.frames.ownWorlds.get(frame.id);
  const context = known?.ready ? known : (await askObserver(tab, frame, 'tabwitness.isHere()', signal)).context;
  const missedHandlers = frame.predatesHooks && frame.url.startsWith('http');
  context.ready ??= missedHandlers ? learnHandlers(tab, frame, context).catch(ignore) : Promise.resolve();
  await tab.race(context.ready, signal, ignore);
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
