// The tools that a tab's documents offer through WebMCP, and their answers.
import type {Protocol} from 'devtools-protocol';
import {ignore} from '../request/deadline';
import type {DebuggerEvent} from './protocol';
import type {Tab} from './tab';

export type Tool = Protocol.WebMCP.Tool & {sessionId?: string};
export type ToolAnswer = Protocol.WebMCP.ToolRespondedEvent;

interface Heard {
  tools: Tool[];
  answers: Map<string, ToolAnswer>;
}

const heard = new WeakMap<Tab, Heard>();

export function hearTools(tab: Tab, {method, params, sessionId}: DebuggerEvent) {
  if (method === 'WebMCP.toolsAdded') heard.get(tab)?.tools.push(...params.tools.map((tool) => ({...tool, sessionId})));
  if (method === 'WebMCP.toolResponded') heard.get(tab)?.answers.set(params.invocationId, params);
}

/** Chrome tells all the tools that there are when the domain is turned on, so it is turned on afresh. */
export async function toolsIn(tab: Tab, signal: AbortSignal): Promise<Tool[]> {
  const sessionIds = new Set([...tab.frames.pageWorlds.values()].map(({sessionId}) => sessionId));
  // A browser without WebMCP does not know the commands, and its pages have no tools.
  const inEachSession = (method: 'WebMCP.disable' | 'WebMCP.enable') =>
    Promise.all(
      [...sessionIds].map((id) => tab.session.send(method, undefined, {sessionId: id, signal}).catch(ignore)),
    );
  await inEachSession('WebMCP.disable');
  const tools: Tool[] = [];
  heard.set(tab, {tools, answers: new Map()});
  await inEachSession('WebMCP.enable');
  signal.throwIfAborted();
  // Processes answer in any order. A page is known before its frames.
  const frameIds = [...tab.frames.byId.keys()];
  return tools.toSorted((a, b) => frameIds.indexOf(a.frameId) - frameIds.indexOf(b.frameId));
}

export const answerTo = (tab: Tab, invocationId: string) => heard.get(tab)?.answers.get(invocationId);
