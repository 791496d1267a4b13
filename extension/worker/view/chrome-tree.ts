// Partial reads of Chrome's accessibility tree, for what the page cannot tell. Reading all of it takes seconds.
import type {Protocol} from 'devtools-protocol';
import type {Line} from '../../../shared/view/outline';
import {clip, squash} from '../../../shared/text';
import type {ChromeFacts} from '../../page/view/chrome-facts';
import {ignore} from '../request/deadline';
import type {Frame} from '../tab/frames';
import type {Tab} from '../tab/tab';

type AxNode = Protocol.Accessibility.AXNode;

const OBJECT_GROUP = 'tabwitness-chrome-tree';
const NO_ROLE = /^(generic|none|paragraph|[A-Z].*)$/;
/** Our word for each value of one of Chrome's properties. */
const STATES: Partial<Record<string, Partial<Record<string, string>>>> = {
  checked: {true: 'checked', false: 'unchecked', mixed: 'mixed'},
  pressed: {true: 'pressed', false: 'unpressed', mixed: 'mixed'},
  expanded: {true: 'expanded', false: 'collapsed'},
  selected: {true: 'selected'},
  disabled: {true: 'disabled'},
  required: {true: 'required'},
  readonly: {true: 'readonly'},
  busy: {true: 'busy', 1: 'busy'},
  invalid: {true: 'invalid', grammar: 'invalid', spelling: 'invalid'},
};

const textOf = (value?: Protocol.Accessibility.AXValue) => squash(String(value?.value ?? ''));

function roleOf(node: AxNode): string {
  const role = textOf(node.role);
  return role === 'image' ? 'img' : NO_ROLE.test(role) ? '' : role;
}

function statesOf(node: AxNode): string[] {
  const role = roleOf(node);
  return (node.properties ?? []).flatMap(({name, value}) => {
    if (name === 'level') return role === 'heading' ? `level ${textOf(value)}` : [];
    if (name === 'hasPopup') return role === 'combobox' ? [] : 'haspopup';
    return STATES[name]?.[textOf(value)] ?? [];
  });
}

function factsOf(node: AxNode | undefined): ChromeFacts | undefined {
  if (!node || node.ignored || !roleOf(node)) return undefined;
  const source = node.name?.sources?.find(({value, superseded}) => textOf(value) && !superseded);
  const label = source?.type === 'contents' ? '' : textOf(node.name);
  return {role: roleOf(node), label, value: textOf(node.value), states: statesOf(node)};
}

/** Chrome's node for each element, where it has one. The requests go out together. */
async function nodesOf(tab: Tab, frame: Frame, handles: number[], signal: AbortSignal) {
  const world = tab.frames.ownWorlds.get(frame.id);
  if (!world) return [];
  const options = {sessionId: world.sessionId, signal};
  const nodeOf = async (handle: number) => {
    const expression = `tabwitness.element(${handle})`;
    const element = {expression, uniqueContextId: world.uniqueId, objectGroup: OBJECT_GROUP};
    const {objectId} = (await tab.session.send('Runtime.evaluate', element, options)).result;
    const {nodes} = await tab.session.send(
      'Accessibility.getPartialAXTree',
      {objectId, fetchRelatives: false},
      options,
    );
    return nodes[0];
  };
  const nodes = await Promise.all(handles.map((handle) => nodeOf(handle).catch(ignore)));
  tab.session.send('Runtime.releaseObjectGroup', {objectGroup: OBJECT_GROUP}, options).catch(ignore);
  signal.throwIfAborted();
  return nodes;
}

/** The answers for the page's `learnFromChrome`. */
export async function askChrome(tab: Tab, frame: Frame, handles: number[], signal: AbortSignal) {
  const nodes = await nodesOf(tab, frame, handles, signal);
  return handles.map((handle, at) => ({handle, facts: factsOf(nodes[at])}));
}

/** The line with what Chrome knows besides: a role or a name where the mirror has none, more states, a description. */
export async function withChromeFacts<Element extends Line & {handle: number}>(
  {tab, signal}: {tab: Tab; signal: AbortSignal},
  frame: Frame,
  element: Element,
): Promise<Element & {description?: string}> {
  const [node] = await nodesOf(tab, frame, [element.handle], signal);
  if (!node || node.ignored) return element;
  const hasRole = !['', 'text', 'clickable'].includes(element.role);
  const name = element.name || clip(textOf(node.name), 150);
  const description = clip(textOf(node.description), 300);
  return {
    ...element,
    name,
    role: hasRole ? element.role : roleOf(node) || element.role,
    // Chrome calls a required field invalid before anyone has touched it.
    states: [...new Set([...(element.states ?? []), ...statesOf(node).filter((state) => state !== 'invalid')])],
    description: description && description !== name ? description : undefined,
  };
}
