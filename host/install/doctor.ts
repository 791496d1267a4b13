// Follows the chain from this package to the extension, link by link.
import {existsSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {Failure, messageOf} from '../../shared/request/failure';
import {EXTENSION_ID, HOST_NAME, VERSION} from '../../shared/product';
import {shellWord} from '../../shared/request/shell';
import type {BrowserChoice} from '../agent/connection';
import {closeAll, runningHosts} from '../agent/hosts';
import {Session} from '../agent/session';
import type {BrowserHere} from '../launch/browsers';
import {EXTENSION_ORIGIN, manifestPath} from '../launch/host-manifest';
import {browsersAt, distinct, hostKey, places, readManifest, readRecord, registry} from './installation';
import {tryHost} from './trial';

export interface Check {
  link: 'installation' | 'host' | 'manifest' | 'extension' | 'browser' | 'round trip';
  ok: boolean;
  detail: string;
  fix?: string;
}

const INSTALL = 'Run `tabwitness install`.';
/** The longest that the extension waits before it tries the host again, and a little more. */
const RETRY_MS = 11_000;

const broken = (detail: string, hint = INSTALL) => new Failure('INTERNAL', detail, {hint});

function installation(): string {
  const {app, extension} = places();
  if (!readRecord()) throw broken(`nothing is installed in ${app}`);
  const manifest = join(extension, 'manifest.json');
  if (!existsSync(manifest)) throw broken(`${manifest} is missing`);
  return app;
}

async function host(): Promise<string> {
  const {hostLauncher} = places();
  if (!existsSync(hostLauncher)) throw broken(`${hostLauncher} is missing`);
  const version = await tryHost(hostLauncher).catch((error: unknown) => {
    throw broken(`${hostLauncher} does not start: ${messageOf(error)}`);
  });
  if (version === VERSION) return `version ${version} starts and answers`;
  throw broken(
    `the installed host is ${version}, and this package is ${VERSION}`,
    'Run `tabwitness install` from the newer package, and reload the extension at chrome://extensions.',
  );
}

function manifestOf({name, userDataDir, hostsIn, registryKey}: BrowserHere): string {
  const path = manifestPath(hostsIn);
  const fix = name === userDataDir ? `Run \`tabwitness install --user-data-dir ${shellWord(name)}\`.` : INSTALL;
  if (!existsSync(path)) throw broken(`${path} is missing`, fix);
  let manifest;
  try {
    manifest = readManifest(path);
  } catch (error) {
    throw broken(`${path} cannot be read: ${messageOf(error)}`, fix);
  }
  if (manifest.path !== places().hostLauncher)
    throw broken(`${path} starts another host, ${String(manifest.path)}`, fix);
  if (manifest.name !== HOST_NAME || !String(manifest.allowed_origins).includes(EXTENSION_ORIGIN))
    throw broken(`${path} does not admit the extension`, fix);
  if (registryKey && !registry.holds(hostKey(registryKey), path))
    throw broken(`${hostKey(registryKey)} does not name ${path}`, fix);
  return path;
}

/** The extension stores its profile's id when it first runs, and Chrome deletes that with the extension. */
const hasExtension = ({userDataDir}: BrowserHere) =>
  existsSync(userDataDir) &&
  readdirSync(userDataDir).some((profile) =>
    existsSync(join(userDataDir, profile, 'Local Extension Settings', EXTENSION_ID)),
  );

const isRunning = ({userDataDir}: BrowserHere) =>
  ['SingletonLock', 'lockfile'].some((lock) => existsSync(userDataDir) && readdirSync(userDataDir).includes(lock));

async function connectedProfiles(withinMs: number): Promise<string[]> {
  const deadline = Date.now() + withinMs;
  for (;;) {
    const hosts = await runningHosts();
    closeAll(hosts);
    if (hosts.length || Date.now() >= deadline) return hosts.map(({name}) => name);
    await sleep(100);
  }
}

async function roundTrip(choice: BrowserChoice): Promise<string> {
  const session = new Session({...choice, agent: 'doctor'});
  await session.call('status');
  const reply = await session.call('status');
  await session.close();
  if (!reply.ok) throw broken(reply.error.message, reply.error.hint);
  const who = choice.isolated ? 'an isolated browser' : `profile ${choice.profile ?? ''}`;
  if (reply.data.stopped) throw broken(`${who} has been stopped`, 'Press Resume in the tabwitness popup.');
  return `${who} answered in ${reply.duration_ms} ms`;
}

export async function doctor({profile, isolated, headed}: BrowserChoice, userDataDirs: string[]): Promise<Check[]> {
  const checks: Check[] = [];
  const check = async (link: Check['link'], examine: () => string | Promise<string>) => {
    try {
      checks.push({link, ok: true, detail: await examine()});
    } catch (error) {
      checks.push({link, ok: false, detail: messageOf(error), fix: error instanceof Failure ? error.hint : INSTALL});
    }
    return checks.at(-1)?.ok;
  };
  if (isolated) {
    await check('round trip', () => roundTrip({profile, isolated, headed}));
    return checks;
  }
  if (!(await check('installation', installation))) return checks;
  await check('host', host);
  // A browser that came after install has no manifest, which matters once it has the extension.
  const registered = (readRecord()?.browsers ?? []).filter(({hostsIn}) => existsSync(hostsIn));
  const browsers = distinct([
    ...registered,
    ...browsersAt([]).filter(hasExtension),
    ...(userDataDirs.length ? browsersAt(userDataDirs) : []),
  ]);
  for (const browser of browsers) await check('manifest', () => manifestOf(browser));

  let profiles = await connectedProfiles(0);
  if (!profiles.length && checks.every(({ok}) => ok)) {
    const loadedIn = browsers.filter(hasExtension);
    const names = (some: BrowserHere[]) => [...new Set(some.map(({name}) => name))].join(', ');
    const isLoaded = await check('extension', () => {
      if (loadedIn.length) return `loaded in ${names(loadedIn)}`;
      const fix = `Open chrome://extensions, turn on Developer mode, choose "Load unpacked" and pick ${places().extension}. If the browser is started with --user-data-dir, give install that flag first.`;
      throw broken('no browser profile has loaded the extension', fix);
    });
    if (!isLoaded) return checks;
    await check('browser', async () => {
      const running = loadedIn.filter(isRunning);
      if (!running.length) throw broken(`${names(loadedIn)} is not running`, 'Open the browser.');
      profiles = await connectedProfiles(RETRY_MS);
      if (profiles.length) return `${names(running)} is running`;
      throw broken(
        `${names(running)} is running, but the extension has not connected`,
        "Open the profile that has it, and turn it on or reload it at chrome://extensions. Its popup gives Chrome's reason.",
      );
    });
  }
  for (const name of profile === undefined ? profiles : [profile])
    await check('round trip', () => roundTrip({profile: name}));
  return checks;
}
