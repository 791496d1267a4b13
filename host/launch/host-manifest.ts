import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {EXTENSION_ID, HOST_NAME} from '../../shared/product';
import {privateFolder} from '../paths';

const shellQuote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
const batchEscape = (text: string) => text.replaceAll('%', '%%');

/** Writes the script that Chrome runs to start the host, and returns its path. */
export function writeLauncher(folder: string, script: string, env: Record<string, string>): string {
  const windows = process.platform === 'win32';
  const path = join(folder, windows ? 'host.bat' : 'host.sh');
  const variables = Object.entries(env);
  const lines = windows
    ? [
        '@echo off',
        'chcp 65001 >nul',
        ...variables.map(([name, value]) => `set "${name}=${batchEscape(value)}"`),
        `"${batchEscape(process.execPath)}" "${batchEscape(script)}"`,
      ]
    : [
        '#!/bin/sh',
        ...variables.map(([name, value]) => `export ${name}=${shellQuote(value)}`),
        `exec ${shellQuote(process.execPath)} ${shellQuote(script)}`,
      ];
  writeFileSync(path, lines.join(windows ? '\r\n' : '\n') + '\n', {mode: 0o700});
  return path;
}

/** Tells the browser that uses `userDataDir` how to start the host. */
export function writeHostManifest(userDataDir: string, launcher: string): string {
  const path = join(privateFolder(join(userDataDir, 'NativeMessagingHosts')), `${HOST_NAME}.json`);
  const manifest = {
    name: HOST_NAME,
    description: 'Connects agents to the tabwitness extension.',
    path: launcher,
    type: 'stdio',
    allowed_origins: [`chrome-extension://${EXTENSION_ID}/`],
  };
  writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
  return path;
}
