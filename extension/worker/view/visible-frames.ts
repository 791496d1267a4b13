// The documents that make up what a person sees in a tab, and which of them the agent can be shown.
import {Failure} from '../../../shared/request/failure';
import type {Call} from '../request/call';
import {canRead, recordRead} from '../consent/reading';
import {ignore} from '../request/deadline';
import type {Frame} from '../tab/frames';
import {onElement, worldOf} from '../tab/world';

export interface Scope {
  frame: Frame;
  /** The handle of the element that narrows it. */
  within?: number;
}

export interface VisibleFrames {
  /** The scope first, then the frames inside it, in drawing order. */
  scopes: Scope[];
  /** The frames that cannot be read, in words. */
  excluded: string[];
}

/** One frozen advert must not hold up the page around it. */
const FRAME_MS = 1500;

export const signalFor = (call: Call, frame: Frame) =>
  frame.parentId ? AbortSignal.any([call.signal, AbortSignal.timeout(FRAME_MS)]) : call.signal;

/** Tells the parent's observer which of its elements holds which frame. */
async function introduceChildren(call: Call, parent: Frame, signal: AbortSignal) {
  const {tab} = call;
  const strangers = tab.frames.childrenOf(parent).filter(({id}) => !parent.owners.has(id));
  if (!strangers.length) return;
  const context = await worldOf(tab, parent, signal);
  const introduce = async ({id}: Frame) => {
    const {backendNodeId} = await tab.session.send(
      'DOM.getFrameOwner',
      {frameId: id},
      {sessionId: context.sessionId, signal},
    );
    parent.owners.set(id, await onElement(tab, context, backendNodeId, 'holdsFrame', [id], signal));
  };
  await Promise.all(strangers.map((child) => introduce(child).catch(ignore)));
}

async function descend(call: Call, scope: Scope): Promise<VisibleFrames> {
  if (scope.frame.isPdf) return {scopes: [scope], excluded: ['a PDF, whose text read gives']};
  const {frames} = call.tab;
  const signal = signalFor(call, scope.frame);
  const page = call.page(scope.frame, signal);
  if (!frames.childrenOf(scope.frame).length) {
    if (scope.frame.parentId) await page.identify();
    return {scopes: [scope], excluded: []};
  }
  await introduceChildren(call, scope.frame, signal);

  const inner = await Promise.all(
    (await page.frames(scope.within)).map(async ({id}): Promise<VisibleFrames> => {
      const frame = frames.byId.get(id ?? '');
      const left = (why: string) => ({
        scopes: [],
        excluded: [`a frame${frame ? ` from ${call.originOf(frame)}` : ''}, ${why}`],
      });
      if (!frame || frame.failed) return left('which did not load');
      if (!canRead(call.agent, call.originOf(frame))) return left('to which the agent has no access');
      recordRead(call.agent, call.originOf(frame));
      return descend(call, {frame}).catch((error: unknown) => {
        call.signal.throwIfAborted();
        return left(
          error instanceof Failure && error.code !== 'TIMEOUT' ? 'which cannot be read' : 'which is not responding',
        );
      });
    }),
  );
  return {
    scopes: [scope, ...inner.flatMap(({scopes}) => scopes)],
    excluded: [...new Set(inner.flatMap(({excluded}) => excluded))],
  };
}

export const visibleFrames = async (call: Call, scope?: Scope) =>
  descend(call, scope ?? {frame: await call.document()});
