// The four ways in behind one interface. Run from the project's root, after a build.
import {mkdtempSync, rmSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {Client} from '@modelcontextprotocol/client';
import {StdioClientTransport} from '@modelcontextprotocol/client/stdio';
import {runnerImport} from 'vite';
import {BIN, freshFolder, runProgram, startAgent} from '../../support/agent.js';

/** Imports a source or test file that plain Node cannot. */
export const load = async (path) => (await runnerImport(resolve(path), {configFile: false})).module;

const {toolCall} = await load('host/agent/mcp/tools.ts');
const {shellWords} = await load('host/agent/cli/arguments.ts');
const {TABLE} = await load('host/agent/table.ts');
const {startPersonalBrowser} = await load('test/support/personal.js');

/** Runs Node to its end. */
export async function runNode(words, env) {
  const {code, stdout, stderr} = await runProgram(process.execPath, words, {env});
  return {ok: code === 0 || code === 3, text: stdout + stderr};
}

/**
 * Starts one browser that allows everything, and reaches it as one agent in four ways, which so share tabs and refs.
 * Each of `ways` has `call(command, args)`, resolving to `{ok, text}`; stdio and the library add `envelope`.
 */
export async function startWaysIn({agent = 'bench'} = {}) {
  const home = freshFolder('tw-bench-');
  const browser = await startPersonalBrowser({home, profile: mkdtempSync(join(home, 'browser-'))});
  await browser.allowEverything();
  const env = {...process.env, TABWITNESS_HOME: home};
  const flags = ['--agent', agent];

  const stdio = startAgent({home, flags});
  const mcp = new Client({name: 'bench', version: '1'});
  await mcp.connect(new StdioClientTransport({command: process.execPath, args: [BIN, 'mcp', ...flags], env}));
  const homeBefore = process.env.TABWITNESS_HOME;
  process.env.TABWITNESS_HOME = home;
  const library = await (await import(resolve('dist/host/client.js'))).connect({agent});

  const fromEnvelope = (envelope) => ({ok: envelope.ok, text: JSON.stringify(envelope), envelope});
  const definitionOf = (command) => TABLE.find(({name}) => name === command);
  const ways = {
    stdio: {call: async (command, args) => fromEnvelope(await stdio.call(command, args))},
    mcp: {
      async call(command, args) {
        const {isError, content} = await mcp.callTool(toolCall(command, args));
        return {ok: !isError, text: content[0].text};
      },
      listTools: async () => (await mcp.listTools()).tools,
      instructions: mcp.getInstructions(),
    },
    cli: {call: (command, args = {}) => runNode([BIN, ...flags, ...shellWords(definitionOf(command), args)], env)},
    library: {call: async (command, args) => fromEnvelope(await library.call(command, args))},
  };

  async function stop() {
    await Promise.all([stdio.stop(), mcp.close(), library.disconnect()]);
    await browser.stop();
    if (homeBefore === undefined) delete process.env.TABWITNESS_HOME;
    else process.env.TABWITNESS_HOME = homeBefore;
    rmSync(home, {recursive: true, force: true, maxRetries: 5});
  }
  return {ways, home, env, browser, stop};
}
