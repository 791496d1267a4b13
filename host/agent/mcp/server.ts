import {CLIENT_INFO_META_KEY, McpServer, type Implementation, type ServerContext} from '@modelcontextprotocol/server';
import {serveStdio, StdioServerTransport} from '@modelcontextprotocol/server/stdio';
import {LIMITS} from '../../../shared/limits';
import {VERSION} from '../../../shared/product';
import {freshAgentName} from '../../../shared/request/agent-names';
import {oneLine} from '../../../shared/request/render';
import {refusal} from '../../../shared/request/reply';
import {parseRequest} from '../../../shared/request/parse';
import {Session, type CallOptions, type SessionOptions} from '../session';
import {toolResult} from './content';
import {callInTime, limitMsFrom} from './time-limit';
import {INSTRUCTIONS, requestFrom, TOOLS} from './tools';

const PROGRESS_EVERY_MS = 2000;

/** The user is asked in the client's name. Two windows of one client are still two agents. */
function agentNameFor({server}: McpServer, {mcpReq}: ServerContext): string {
  const sentWithCall = (mcpReq.envelope as Partial<Record<string, Implementation>> | undefined)?.[CLIENT_INFO_META_KEY];
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- a 2025 client gives its name only at the start
  return freshAgentName((sentWithCall ?? server.getClientVersion())?.name.match(/[\w.-]{1,40}/)?.[0]);
}

/** Tells the client that the call is alive, so that it does not give up on a long wait. */
async function callWithProgress(
  session: Session,
  request: ReturnType<typeof requestFrom>,
  {mcpReq}: ServerContext,
  limitMs: number,
) {
  const {signal, _meta: {progressToken} = {}} = mcpReq;
  if (progressToken === undefined) return callInTime(session, request, {signal}, limitMs);

  let progress = 0;
  let message = `Waiting for ${request.command}`;
  const tell = () => {
    const params = {progressToken, progress: ++progress, message};
    if (!signal.aborted) mcpReq.notify({method: 'notifications/progress', params}).catch(() => undefined);
  };
  const timer = setInterval(tell, PROGRESS_EVERY_MS);
  const onProgress: CallOptions['onProgress'] = (step) => {
    message = `[${step.done}/${step.total}] ${oneLine(step.message)}`;
    tell();
  };
  const reply = await callInTime(session, request, {signal, onProgress}, limitMs);
  clearInterval(timer);
  return reply;
}

/** Serves until the client closes stdin. The browser is reached with the first call, as clients start probes. */
export function serveMcp(options: SessionOptions) {
  const start = (agent?: string) => new Session({...options, agent}, {check: parseRequest, isConfined: true});
  // Made at once, so that a wrong flag is refused at the start.
  let session = start(options.agent);
  const limitMs = limitMsFrom(process.env.TABWITNESS_MCP_SECONDS);
  let isNamed = options.agent !== undefined;

  const makeServer = () => {
    const mcp = new McpServer({name: 'tabwitness', version: VERSION}, {instructions: INSTRUCTIONS});
    const {server} = mcp;
    server.registerCapabilities({tools: {}});
    server.setRequestHandler('tools/list', () => ({tools: TOOLS}));
    server.setRequestHandler('tools/call', async ({params}, context) => {
      if (!isNamed) session = start(agentNameFor(mcp, context));
      isNamed = true;
      try {
        const request = requestFrom(params.name, params.arguments);
        return await toolResult(await callWithProgress(session, request, context, limitMs));
      } catch (error) {
        return toolResult(refusal(undefined, error));
      }
    });
    return mcp;
  };

  // Past its buffer the transport closes, so it has room for a request that is then refused by name.
  serveStdio(makeServer, {
    transport: new StdioServerTransport(undefined, undefined, {maxBufferSize: 4 * LIMITS.lineBytes}),
  });
  process.stdin.once('end', () => void session.close());
}
