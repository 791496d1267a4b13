import {existsSync, readdirSync, rmdirSync} from 'node:fs';
import {join} from 'node:path';
import {Failure, messageOf} from '../../shared/request/failure';
import {runningHosts} from '../agent/hosts';
import {removeFile, removeFolder} from '../files';
import type {BrowserHere} from '../launch/browsers';
import {hostKey, launcherPath, manifestPath, registry} from '../launch/host-manifest';
import {forwarderFolder} from '../launch/registration';
import {homeFolder} from '../paths';
import {browsersAt, distinct, places, readManifest, readRecord} from './installation';

/** An installation in another home folder may have taken the browser over since. */
function isOurs({hostsIn, registryKey}: BrowserHere): boolean {
  const folders = [places().app, forwarderFolder()];
  if (registryKey) return folders.some((folder) => registry.holds(hostKey(registryKey), manifestPath(folder)));
  try {
    return folders.some((folder) => readManifest(manifestPath(hostsIn)).path === launcherPath(folder));
  } catch {
    return existsSync(manifestPath(hostsIn));
  }
}

/** Returns what it removed. */
function unregister({hostsIn, registryKey}: BrowserHere): string {
  if (registryKey) registry.remove(hostKey(registryKey));
  else removeFile(manifestPath(hostsIn));
  return registryKey ? hostKey(registryKey) : manifestPath(hostsIn);
}

/** A host that runs would go on serving agents, and Windows cannot remove the folder that it runs in. */
async function removeApp() {
  const {app, record} = places();
  await Promise.all((await runningHosts()).flatMap(({link}) => link?.quitHost() ?? []));
  try {
    // The record goes last, so that install still knows a folder that could not be emptied.
    for (const path of readdirSync(app).map((name) => join(app, name))) if (path !== record) await removeFolder(path);
    await removeFolder(app);
  } catch (error) {
    throw new Failure('INTERNAL', `the host is no longer registered, but ${messageOf(error)}`, {
      hint: `Close the browser and your agents, and delete ${app}.`,
    });
  }
}

/** Removes what install wrote. The ledger, flows, saved files and profiles are the user's, and stay. */
export async function uninstall(userDataDirs: string[]) {
  const record = readRecord();
  const removed: string[] = [];
  // The record may have been deleted by hand, along with the rest of the home folder.
  const browsers = distinct([...(record?.browsers ?? []), ...browsersAt([]), ...browsersAt(userDataDirs)]);
  for (const browser of browsers) if (isOurs(browser)) removed.push(unregister(browser));
  await removeFolder(forwarderFolder());
  if (record) {
    await removeApp();
    removed.push(places().app);
    for (const folder of [...record.folders, homeFolder()].sort((a, b) => b.length - a.length))
      if (existsSync(folder) && !readdirSync(folder).length) rmdirSync(folder);
  }
  return {removed, kept: existsSync(homeFolder()) ? homeFolder() : undefined};
}

export function uninstallText({removed, kept}: Awaited<ReturnType<typeof uninstall>>): string {
  if (!removed.length) return 'Nothing was installed.';
  return [
    'Removed:',
    ...removed.map((path) => `  ${path}`),
    ...(kept ? [`Kept the ledger and your other data, in ${kept}.`] : []),
    "Remove the extension at chrome://extensions, and the server from your agent's settings.",
  ].join('\n');
}
