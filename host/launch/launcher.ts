// A script that runs a Node program with no help from PATH: neither Chrome nor a desktop app has a login shell's.
import {NODE_NEEDED} from '../node-version';
import {shellWord} from '../../shared/request/shell';

const USUAL_NODES = [
  '"$(command -v node)"',
  ...['/opt/homebrew/bin/node', '/usr/local/bin/node', '/usr/bin/node', '"$HOME"/.volta/bin/node'],
  ...['"$HOME"/.nvm/versions/node/*/bin/node', '"$HOME"/.local/share/fnm/node-versions/*/installation/bin/node'],
];
/** The newest part of Node that the code uses. */
const IS_NEW_ENOUGH = `-e 'process.exit(process.getBuiltinModule ? 0 : 1)' </dev/null >/dev/null 2>&1`;

/** In a browser's environment, it names the launcher that is to run in place of the registered one. */
export const FORWARD_TO = 'TABWITNESS_LAUNCHER';

/** How a host's launcher begins. One batch file that runs another without `call` never returns. */
export const FORWARDERS = {
  shell: ['#!/bin/sh', `other=$${FORWARD_TO}; unset ${FORWARD_TO}`, '[ -n "$other" ] && exec "$other" "$@"', ''],
  batch: ['@echo off', `if defined ${FORWARD_TO} set "${FORWARD_TO}=" & "%${FORWARD_TO}%" %*`, ''],
};

/** Version managers keep each Node in a folder named for its version, so the next one is beside this one. */
const anyVersionOf = (node: string) =>
  node
    .split(/(?<=\/)v?\d+\.\d+\.\d+[^/]*/)
    .map(shellWord)
    .join('*');

export function shellLauncher(
  node: string,
  script: string,
  env: Record<string, string>,
  {isHost = false} = {},
): string {
  return [
    ...(isHost ? FORWARDERS.shell : ['#!/bin/sh']),
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    `script=${shellWord(script)}`,
    `[ -x ${shellWord(node)} ] && exec ${shellWord(node)} "$script" "$@"`,
    `for node in ${[anyVersionOf(node), ...USUAL_NODES].join(' ')}; do`,
    `  "$node" ${IS_NEW_ENOUGH} && exec "$node" "$script" "$@"`,
    'done',
    `echo 'Node ${NODE_NEEDED} was not found.' >&2`,
    'exit 1\n',
  ].join('\n');
}

export function batchLauncher(
  node: string,
  script: string,
  env: Record<string, string>,
  {isHost = false} = {},
): string {
  const escaped = (text: string) => text.replaceAll('%', '%%');
  return [
    ...(isHost ? FORWARDERS.batch : ['@echo off']),
    'setlocal DisableDelayedExpansion',
    'chcp 65001 >nul <nul',
    ...Object.entries({...env, TABWITNESS_NODE: node}).map(([name, value]) => `set "${name}=${escaped(value)}"`),
    'if not exist "%TABWITNESS_NODE%" set "TABWITNESS_NODE=node"',
    `"%TABWITNESS_NODE%" "${escaped(script)}" %*\r\n`,
  ].join('\r\n');
}
