import {cpSync, existsSync, readdirSync, realpathSync, renameSync, rmSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {Failure, messageOf} from '../../shared/request/failure';
import {shellWord} from '../../shared/request/shell';
import {manifestPath, writeHostManifest, writeLauncher} from '../launch/host-manifest';
import {distFolder, homeFolder, privateFolder} from '../paths';
import {storedText} from '../stored';
import {browsersAt, distinct, hostKey, places, readRecord, registry} from './installation';

/** The package may be in npx's cache, which is emptied without warning. */
function copyPackage(app: string) {
  if (realpathSync(distFolder()) === realpathSync(app)) return;
  for (const part of ['host', 'extension']) {
    const [path, draft] = [join(app, part), join(app, `${part}.new`)];
    rmSync(draft, {recursive: true, force: true});
    cpSync(join(distFolder(), part), draft, {recursive: true});
    rmSync(path, {recursive: true, force: true});
    renameSync(draft, path);
  }
}

const missingFolders = (path: string): string[] => (existsSync(path) ? [] : [path, ...missingFolders(dirname(path))]);

function writeAll(userDataDirs: string[]) {
  const {app, record, extension, hostLauncher, command} = places();
  const earlier = readRecord();
  if (!earlier && existsSync(app) && readdirSync(app).length) {
    throw new Failure('INTERNAL', `${app} holds files that tabwitness did not put there`, {
      hint: 'Move them, or set TABWITNESS_HOME to another folder.',
    });
  }
  const browsers = distinct([
    ...(earlier?.browsers ?? []).filter(({hostsIn}) => existsSync(hostsIn)),
    ...browsersAt(userDataDirs),
  ]);
  if (!browsers.length) {
    throw new Failure('NOT_FOUND', 'no Chrome, Chromium, Edge, Brave or Vivaldi was found', {
      hint: "Install one, or name the folder of your browser's profiles with --user-data-dir.",
    });
  }

  // The record comes first, so that uninstall can undo an install that was cut short.
  privateFolder(app);
  const needed = browsers.flatMap(({hostsIn}) => missingFolders(dirname(manifestPath(hostsIn))));
  writeFileSync(
    `${record}.new`,
    storedText({browsers, folders: [...new Set([...(earlier?.folders ?? []), ...needed])]}),
  );
  renameSync(`${record}.new`, record);
  copyPackage(app);

  const env = {TABWITNESS_HOME: homeFolder()};
  // A file that is only overwritten would keep a wrong mode.
  for (const launcher of [hostLauncher, command]) rmSync(launcher, {force: true});
  writeLauncher(app, join(app, 'host', 'native.js'), env);
  writeLauncher(app, join(app, 'host', 'tabwitness.js'), env, 'tabwitness');
  const written = new Set([app]);
  for (const {hostsIn, registryKey} of browsers) {
    const manifest = writeHostManifest(hostsIn, hostLauncher);
    if (registryKey) registry.set(hostKey(registryKey), manifest);
    written.add(registryKey ? hostKey(registryKey) : manifest);
  }
  const [program, ...args] = [...(process.platform === 'win32' ? ['cmd', '/c'] : []), command, 'mcp'];
  return {
    extension_path: extension,
    browsers: [...new Set(browsers.map(({name}) => name))],
    written: [...written],
    updated: !!earlier,
    mcp: {command: program, args},
  };
}

export function install(userDataDirs: string[]) {
  try {
    return writeAll(userDataDirs);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('INTERNAL', `install: ${messageOf(error)}`, {hint: 'Mend that, and run install again.'});
  }
}

export function installText({extension_path, browsers, written, updated, mcp}: ReturnType<typeof install>): string {
  const word =
    process.platform === 'win32' ? (text: string) => (/^[\w/]+$/.test(text) ? text : `"${text}"`) : shellWord;
  const server = [mcp.command, ...mcp.args].map(word).join(' ');
  return [
    `Installed for ${browsers.join(', ')}. Wrote:`,
    ...written.map((path) => `  ${path}`),
    '',
    '1. Open chrome://extensions, turn on Developer mode, choose "Load unpacked" and pick this folder:',
    `     ${extension_path}`,
    ...(updated ? ['   If it is loaded already, press its reload button instead.'] : []),
    '',
    '2. Check the connection:',
    `     ${word(places().command)} doctor`,
    '',
    '3. Add the server to your agent.',
    `   Claude Code:  claude mcp add --scope user tabwitness -- ${server}`,
    `   Codex:        codex mcp add tabwitness -- ${server}`,
    `   Cursor, in ~/.cursor/mcp.json:  ${JSON.stringify({mcpServers: {tabwitness: mcp}})}`,
  ].join('\n');
}
