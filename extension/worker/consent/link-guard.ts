// Under read access a link is followed by its address. That must not skip a script by which the page guards it.
import {Failure} from '../../../shared/request/failure';
import type {Call} from '../request/call';
import type {Located} from '../view/locate';
import {worldOf} from '../tab/world';

const MAY_CANCEL = /confirm|preventDefault|return\b/i;
const IS_EMPTY = /^function\s*[\w$]*\s*\(\s*\)\s*\{\s*\}$/;

/** An inline handler can be read whole. Any other may be a library's wrapper around anything. */
const mayGuard = (source: string) =>
  source.startsWith('function onclick(') ? MAY_CANCEL.test(source) : !IS_EMPTY.test(source);

/** The source text of the link's own click handlers. */
async function handlersOf({tab, signal}: Call, {frame}: Located, link: number): Promise<string[]> {
  const {uniqueId: uniqueContextId, sessionId} = await worldOf(tab, frame, signal);
  const {session} = tab;
  const options = {sessionId, signal};
  const objectGroup = 'link guard';
  const found = {expression: `tabwitness.element(${link})`, uniqueContextId, objectGroup};
  const {result} = await session.send('Runtime.evaluate', found, options);
  const {node} = await session.send('DOM.describeNode', {objectId: result.objectId}, options);
  // Listeners must be asked for in the page's own world, which is where a node is resolved by default.
  const {object} = await session.send('DOM.resolveNode', {backendNodeId: node.backendNodeId, objectGroup}, options);
  const {listeners} = await session.send('DOMDebugger.getEventListeners', {objectId: object.objectId ?? ''}, options);
  await session.send('Runtime.releaseObjectGroup', {objectGroup}, options);
  return listeners.flatMap(({type, handler}) => (type === 'click' ? [handler?.description ?? ''] : []));
}

export async function refuseGuardedLink(call: Call, element: Located) {
  const {handle, isMarked} = await call.page(element.frame).linkAround(element.handle);
  if (!isMarked && !(await handlersOf(call, element, handle)).some(mayGuard)) return;
  throw new Failure('PERM_DENIED', 'the page handles this link with a script, and read access runs none', {
    hint: 'If it only leads to a page, open its address. If it does more, as Delete does, ask the user for more access.',
    evidence: {access: 'read'},
  });
}
