import {existsSync, readdirSync, realpathSync, writeFileSync} from 'node:fs';
import {cp} from 'node:fs/promises';
import {dirname, join} from 'node:path';
import {Failure, messageOf} from '../../shared/request/failure';
import {commandLine, shellOf} from '../../shared/request/shell';
import {removeFile, removeFolder, rename} from '../files';
import {hostKey, manifestPath, registry, writeHostManifest, writeLauncher} from '../launch/host-manifest';
import {distFolder, homeFolder, privateFolder} from '../paths';
import {storedText} from '../stored';
import {browsersAt, distinct, installedCommand, places, readRecord} from './installation';
import type {Installed} from './next-steps';

/** The package may be in npx's cache, which is emptied without warning. */
async function copyPackage(app: string) {
  if (realpathSync(distFolder()) === realpathSync(app)) return;
  for (const part of ['host', 'extension']) {
    const [path, draft] = [join(app, part), join(app, `${part}.new`)];
    await removeFolder(draft);
    await cp(join(distFolder(), part), draft, {recursive: true});
    await removeFolder(path);
    rename(draft, path);
  }
}

const missingFolders = (path: string): string[] => (existsSync(path) ? [] : [path, ...missingFolders(dirname(path))]);

async function writeAll(userDataDirs: string[]): Promise<Installed> {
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
  rename(`${record}.new`, record);
  await copyPackage(app);
  const [program, ...words] = installedCommand();
  // The popup shows commands that run this installation, even while the host cannot be reached.
  const line = commandLine([program, ...words], shellOf(process));
  writeFileSync(join(extension, 'installation.json'), storedText({command: line}));

  const env = {TABWITNESS_HOME: homeFolder()};
  // A file that is only overwritten would keep a wrong mode.
  for (const launcher of [hostLauncher, command]) removeFile(launcher);
  writeLauncher(app, join(app, 'host', 'native.js'), env);
  writeLauncher(app, join(app, 'host', 'tabwitness.js'), env, 'tabwitness');
  const written = new Set([app]);
  for (const {hostsIn, registryKey} of browsers) {
    const manifest = writeHostManifest(hostsIn, hostLauncher);
    if (registryKey) registry.set(hostKey(registryKey), manifest);
    written.add(registryKey ? hostKey(registryKey) : manifest);
  }
  return {
    extension_path: extension,
    browsers: [...new Set(browsers.map(({name}) => name))],
    written: [...written],
    updated: !!earlier,
    mcp: {command: program, args: [...words, 'mcp']},
  };
}

export async function install(userDataDirs: string[]) {
  try {
    return await writeAll(userDataDirs);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('INTERNAL', `install: ${messageOf(error)}`, {hint: 'Mend that, and run install again.'});
  }
}
