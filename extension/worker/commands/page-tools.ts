// `page_tools` and `page_call`: what a page offers through WebMCP. All that a tool says is page text.
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import {Failure} from '../../../shared/request/failure';
import {maskBody} from '../../../shared/secrets';
import {clip, quote} from '../../../shared/text';
import {defineAction} from '../action/pipeline';
import {canRead, recordRead} from '../consent/reading';
import type {Call, Handler} from '../request/call';
import {describeException} from '../tab/console-log';
import type {Frame} from '../tab/frames';
import {answerTo, toolsIn, type Tool, type ToolAnswer} from '../tab/page-tools';
import {pageThrough, resume} from '../view/cursors';

type Offered = Tool & {frame: Frame};

const NO_TOOLS =
  'This page offers no WebMCP tools. Chrome has them only for a site in the origin trial, or with chrome://flags/#enable-webmcp-testing on.';

/** The tools of the frames that the agent may read. */
async function offeredTools(call: Call): Promise<Offered[]> {
  await call.document();
  const {tab, signal, agent} = call;
  return (await toolsIn(tab, signal)).flatMap((tool) => {
    const frame = tab.frames.byId.get(tool.frameId);
    if (!frame || !canRead(agent, call.originOf(frame))) return [];
    recordRead(agent, call.originOf(frame));
    return {...tool, frame};
  });
}

export const page_tools: Handler<'page_tools'> = async (call) => {
  const {cursor, max_chars} = call.args;
  if (cursor) return resume(call, cursor, max_chars);
  const items = (await offeredTools(call)).map(({name, description, inputSchema, frame}) => ({
    name,
    description: clip(description, 2000),
    input_schema: inputSchema as unknown,
    frame: frame.parentId && call.originOf(frame),
  }));
  const hint = items.length ? undefined : NO_TOOLS;
  return pageThrough(call, {items, noun: 'tools', shape: (tools) => ({tools, hint})}, max_chars);
};

/** The page's own tool comes before a frame's, so that a frame cannot take its place. */
async function toolNamed(call: Call<'page_call'>): Promise<Offered> {
  const {name} = call.args;
  const offered = await offeredTools(call);
  const named = offered.filter((tool) => tool.name === name);
  const tool = named.length === 1 ? named[0] : named.find(({frame}) => !frame.parentId);
  if (tool) return tool;
  const written = quote(clip(name, 80));
  if (named.length)
    throw new Failure('AMBIGUOUS', `several frames offer a tool ${written}`, {hint: "Open one frame's own address."});
  throw new Failure('NOT_FOUND', `the page has no tool ${written}`, {
    hint: offered.length ? 'List its tools with page_tools.' : NO_TOOLS,
  });
}

/** Tools answer with text, with any JSON, or as MCP's tools do. */
function readAnswer({status, output, errorText, exception}: ToolAnswer): {text: string; hasFailed: boolean} {
  if (status !== 'Completed') {
    const thrown = exception && describeException({exception, text: ''});
    return {text: thrown ?? (errorText || 'the call was cancelled'), hasFailed: true};
  }
  const {content, isError} = Object(output) as {content?: unknown; isError?: unknown};
  const parts: unknown[] = Array.isArray(content) ? content : [output ?? ''];
  const textOf = (part: unknown) => {
    const {type, text} = Object(part) as {type?: unknown; text?: unknown};
    const value = type === 'text' ? text : part;
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  return {text: parts.map(textOf).join('\n'), hasFailed: isError === true};
}

/** The tool that the user was asked about. */
const chosen = new WeakMap<Call, Offered>();

export const page_call = defineAction<'page_call', undefined>({
  subject: () => Promise.resolve(undefined),
  async level(_, call) {
    const tool = await toolNamed(call);
    chosen.set(call, tool);
    // That a tool only reads is the page's own claim, so it earns no lower level.
    return {level: 'external', origin: call.originOf(tool.frame)};
  },
  async perform({action, args, call}) {
    const {tab, signal, deadline} = call;
    const {frame, frameId, toolId, name, sessionId, backendNodeId, annotations} = chosen.get(call) as Offered;
    const watch = await action.begin();
    if (!frame.alive) throw new Failure('STALE_REF', 'the document was replaced');
    call.markSent();
    const request = {frameId, input: args.input, ...(toolId ? {toolId} : {toolName: name})};
    const invoked = tab.session.send('WebMCP.invokeTool', request, {sessionId, signal});
    const {invocationId} = await tab.race(invoked, signal, () => (tab.obstacle() ? {invocationId: ''} : undefined));

    // Such a tool only fills its form, and answers when that is submitted.
    const awaitsSubmit = !!backendNodeId && !annotations?.autosubmit;
    const hasEnded = () => answerTo(tab, invocationId) ?? tab.obstacle() ?? !frame.alive;
    if (!awaitsSubmit) await tab.until(hasEnded, deadline.spareMs * 0.8, signal);

    const answer = answerTo(tab, invocationId);
    if (answer) {
      const {text, hasFailed} = readAnswer(answer);
      const result = clip(maskBody(tab.mask(text)), args.max_chars ?? DEFAULT_MAX_CHARS);
      const tool = hasFailed ? {error: clip(result, 300)} : {onlyReads: !!annotations?.readOnly};
      action.contribute({seen: {tool}, report: {result}});
      return;
    }
    action.afterSettling = () => {
      if (awaitsSubmit) action.contribute({report: {changes: ['~ the tool filled its form, and did not submit it']}});
      else watch.pending.push(`the tool ${quote(name)}`);
      return Promise.resolve();
    };
  },
});
