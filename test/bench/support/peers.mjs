// The tools that a user would pick instead. Each gets a headless Chromium of its own.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {chmodSync, existsSync, readFileSync, rmSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {Client} from '@modelcontextprotocol/sdk/client/index.js';
import {StdioClientTransport} from '@modelcontextprotocol/sdk/client/stdio.js';
import {freshFolder, runProgram} from '../../support/agent.js';
import {load} from './drivers.mjs';

const {installed} = await load('test/support/apps.js');
const {eventually, QUIET_FLAGS} = await load('test/support/personal.js');
const {findBrowser} = await load('host/launch/find-browser.ts');
const {devtoolsPipe} = await load('host/launch/devtools-pipe.ts');

export const PACKAGES = ['@playwright/mcp@0.0.88', 'chrome-devtools-mcp@1.17.0', 'agent-browser@0.41.2'];
const env = {...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1', AGENT_BROWSER_NO_VERSION_CHECK: '1'};
const inPeers = (path) => join(installed('peers', ...PACKAGES), 'node_modules', path);

export async function startChromium() {
  const profile = freshFolder('tw-bench-');
  const flags = [...QUIET_FLAGS, '--headless', `--user-data-dir=${profile}`, 'about:blank'];
  const child = spawn(findBrowser(), flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
  const send = devtoolsPipe(child);
  const portFile = join(profile, 'DevToolsActivePort');
  const port = await eventually(() => existsSync(portFile) && readFileSync(portFile, 'utf8').split('\n')[0]);
  async function stop() {
    await Promise.all([once(child, 'exit'), send('Browser.close').catch(() => {})]);
    rmSync(profile, {recursive: true, force: true, maxRetries: 5});
  }
  return {profile, port, url: `http://127.0.0.1:${port}`, send, stop};
}

async function overMcp(browser, args) {
  const client = new Client({name: 'bench', version: '1'});
  const server = {command: process.execPath, args, env, cwd: browser.profile, stderr: 'ignore'};
  await client.connect(new StdioClientTransport(server));
  async function call(name, given) {
    const {isError, content} = await client.callTool({name, arguments: given});
    return {ok: !isError, text: content.map(({text}) => text).join('\n')};
  }
  return {call, stop: () => client.close().then(browser.stop)};
}

async function playwright(...flags) {
  const browser = await startChromium();
  const {call, stop} = await overMcp(browser, [
    inPeers('.bin/playwright-mcp'),
    '--cdp-endpoint',
    browser.url,
    ...flags,
  ]);
  // Its reply links to a snapshot file, which the agent has to read to learn the outcome.
  async function withSnapshot(tool, args) {
    const reply = await call(tool, args);
    const file = /\[Snapshot\]\((.+?)\)/.exec(reply.text)?.[1];
    return file ? {...reply, text: reply.text + readFileSync(resolve(browser.profile, file), 'utf8')} : reply;
  }
  return {
    stop,
    call,
    refPattern: /\[ref=(\w+)\]/,
    see: (url) => withSnapshot('browser_navigate', {url}),
    act: (target) => withSnapshot('browser_click', {target}),
  };
}

async function devtools() {
  const browser = await startChromium();
  const quiet = ['--no-usage-statistics', '--no-performance-crux'];
  const {call, stop} = await overMcp(browser, [
    inPeers('.bin/chrome-devtools-mcp'),
    '--browserUrl',
    browser.url,
    ...quiet,
  ]);
  await call('list_pages', {});
  return {
    stop,
    call,
    refPattern: /uid=(\w+)/,
    see: (url) => call('navigate_page', {pageId: 1, type: 'url', url}).then(() => call('take_snapshot', {pageId: 1})),
    act: (uid) => call('click', {pageId: 1, uid, includeSnapshot: true}),
  };
}

async function agentBrowser() {
  const browser = await startChromium();
  const program = inPeers(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
  chmodSync(program, 0o755);
  async function batch(...steps) {
    const options = {env: {...env, AGENT_BROWSER_SOCKET_DIR: browser.profile}};
    const {code, stdout, stderr} = await runProgram(program, ['--cdp', browser.port, 'batch', ...steps], options);
    return {ok: !code, text: stdout + stderr};
  }
  return {
    batch,
    refPattern: /ref=(\w+)/,
    see: (url) => batch(`open ${url}`, 'snapshot'),
    act: (ref) => batch(`click @${ref}`, 'snapshot --delta'),
    async stop() {
      process.kill(Number(readFileSync(join(browser.profile, 'default.pid'), 'utf8')), 'SIGKILL');
      await browser.stop();
    },
  };
}

export const PEERS = {
  'agent-browser': agentBrowser,
  'Playwright MCP': playwright,
  'Playwright MCP, no settling': () => playwright('--timeout-settle', '0'),
  'chrome-devtools-mcp': devtools,
};
