// A script that runs a Node program with no help from PATH: neither Chrome nor a desktop app has a login shell's.
import {shellWord} from '../../shared/request/shell';

const USUAL_NODES = [
  '"$(command -v node)"',
  ...['/opt/homebrew/bin/node', '/usr/local/bin/node', '/usr/bin/node', '"$HOME"/.volta/bin/node'],
  ...['"$HOME"/.nvm/versions/node/*/bin/node', '"$HOME"/.local/share/fnm/node-versions/*/installation/bin/node'],
];
const IS_NEW_ENOUGH = `-e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' </dev/null >/dev/null 2>&1`;

/** Version managers keep each Node in a folder named for its version, so the next one is beside this one. */
const anyVersionOf = (node: string) =>
  node
    .split(/(?<=\/)v?\d+\.\d+\.\d+[^/]*/)
    .map(shellWord)
    .join('*');

export function shellLauncher(node: string, script: string, env: Record<string, string>): string {
  return [
    '#!/bin/sh',
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    `script=${shellWord(script)}`,
    `[ -x ${shellWord(node)} ] && exec ${shellWord(node)} "$script" "$@"`,
    `for node in ${[anyVersionOf(node), ...USUAL_NODES].join(' ')}; do`,
    `  "$node" ${IS_NEW_ENOUGH} && exec "$node" "$script" "$@"`,
    'done',
    `echo 'Node 20 or later was not found.' >&2`,
    'exit 1\n',
  ].join('\n');
}

export function batchLauncher(node: string, script: string, env: Record<string, string>): string {
  const escaped = (text: string) => text.replaceAll('%', '%%');
  return [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    'chcp 65001 >nul <nul',
    ...Object.entries({...env, TABWITNESS_NODE: node}).map(([name, value]) => `set "${name}=${escaped(value)}"`),
    'if not exist "%TABWITNESS_NODE%" set "TABWITNESS_NODE=node"',
    `"%TABWITNESS_NODE%" "${escaped(script)}" %*\r\n`,
  ].join('\r\n');
}
