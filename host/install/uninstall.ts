import {existsSync, readdirSync, rmdirSync, rmSync} from 'node:fs';
import {manifestPath} from '../launch/host-manifest';
import {homeFolder} from '../paths';
import {browsersAt, distinct, hostKey, places, readManifest, readRecord, registry} from './installation';

/** An installation in another home folder may have taken the browser over since. */
function isOurs(manifest: string): boolean {
  try {
    return readManifest(manifest).path === places().hostLauncher;
  } catch {
    return existsSync(manifest);
  }
}

/** Removes what install wrote. The ledger, flows, saved files and profile names are the user's, and stay. */
export function uninstall(userDataDirs: string[]) {
  const {app} = places();
  const record = readRecord();
  const removed: string[] = [];
  // The record may have been deleted by hand, along with the rest of the home folder.
  const browsers = distinct([...(record?.browsers ?? []), ...browsersAt([]), ...browsersAt(userDataDirs)]);
  for (const {hostsIn, registryKey} of browsers) {
    const manifest = manifestPath(hostsIn);
    if (registryKey ? !registry.holds(hostKey(registryKey), manifest) : !isOurs(manifest)) continue;
    if (registryKey) registry.remove(hostKey(registryKey));
    else rmSync(manifest);
    removed.push(registryKey ? hostKey(registryKey) : manifest);
  }
  if (record) {
    rmSync(app, {recursive: true});
    removed.push(app);
    for (const folder of [...record.folders, homeFolder()].sort((a, b) => b.length - a.length))
      if (existsSync(folder) && !readdirSync(folder).length) rmdirSync(folder);
  }
  return {removed, kept: existsSync(homeFolder()) ? homeFolder() : undefined};
}

export function uninstallText({removed, kept}: ReturnType<typeof uninstall>): string {
  if (!removed.length) return 'Nothing was installed.';
  return [
    'Removed:',
    ...removed.map((path) => `  ${path}`),
    ...(kept ? [`Kept the ledger and your other data, in ${kept}.`] : []),
    "Remove the extension at chrome://extensions, and the server from your agent's settings.",
  ].join('\n');
}
