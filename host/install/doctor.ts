// Follows the chain from this package to the extension, link by link.
import {existsSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {SITE_ACCESS_FIX} from '../../shared/browser/site-access';
import {freshAgentName} from '../../shared/request/agent-names';
import {Failure, messageOf} from '../../shared/request/failure';
import {EXTENSION_ID, HOST_NAME, VERSION} from '../../shared/product';
import {commandLine, shellOf} from '../../shared/request/shell';
import type {BrowserChoice} from '../agent/connection';
import {closeAll, runningHosts} from '../agent/hosts';
import {Session} from '../agent/session';
import {codeOf} from '../files';
import type {BrowserHere} from '../launch/browsers';
import {EXTENSION_ORIGIN, hostKey, manifestPath, registry} from '../launch/host-manifest';
import {browsersAt, distinct, places, readManifest, readRecord} from './installation';
import {tryHost} from './trial';

export interface Check {
  link: 'installation' | 'host' | 'manifest' | 'extension' | 'browser' | 'round trip' | 'control';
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
  const fix =
    name === userDataDir
      ? `Run \`${commandLine(['tabwitness', 'install', '--user-data-dir', name], shellOf(process))}\`.`
      : INSTALL;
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

/** Undefined if the folder cannot be listed. macOS refuses that to a terminal without Full Disk Access. */
function namesIn({userDataDir}: BrowserHere): string[] | undefined {
  try {
    return readdirSync(userDataDir);
  } catch (error) {
    return codeOf(error) === 'ENOENT' ? [] : undefined;
  }
}

/** The extension stores its profile's id when it first runs, and Chrome deletes that with the extension. */
const hasExtension = (browser: BrowserHere) =>
  !!namesIn(browser)?.some((profile) =>
    existsSync(join(browser.userDataDir, profile, 'Local Extension Settings', EXTENSION_ID)),
  );

const isRunning = (browser: BrowserHere) =>
  ['SingletonLock', 'lockfile'].some((lock) => namesIn(browser)?.includes(lock));

const names = (browsers: BrowserHere[]) => [...new Set(browsers.map(({name}) => name))].join(', ');

const loadIt = () =>
  `Open chrome://extensions, turn on Developer mode, choose "Load unpacked" and pick ${places().extension}. If the browser is started with --user-data-dir, give install that flag first.`;

function extension(browsers: BrowserHere[]): string {
  const loadedIn = browsers.filter(hasExtension);
  if (loadedIn.length) return `loaded in ${names(loadedIn)}`;
  const unlisted = browsers.filter((browser) => !namesIn(browser));
  if (!unlisted.length) throw broken('no browser profile has loaded the extension', loadIt());
  throw broken(
    `it has not connected, and the folder of ${names(unlisted)} cannot be listed to see why`,
    `Open the browser, and run doctor again. If the extension is not loaded: ${loadIt()}`,
  );
}

async function browserConnects(loadedIn: BrowserHere[]): Promise<string> {
  const running = loadedIn.filter(isRunning);
  if (!running.length) throw broken(`${names(loadedIn)} is not running`, 'Open the browser.');
  if ((await connectedProfiles(RETRY_MS)).length) return `${names(running)} is running`;
  throw broken(
    `${names(running)} is running, but the extension has not connected`,
    "Open the profile that has it. At chrome://extensions, turn on Developer mode, and turn the extension on or reload it. Its popup gives Chrome's reason.",
  );
}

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

/** Only Chrome knows all the policies that bind it, so the debugger is tried, in a blank tab. */
async function control(choice: BrowserChoice): Promise<string> {
  const session = new Session({...choice, agent: freshAgentName('doctor')});
  const opened = await session.call('open', {url: 'about:blank', new_tab: true});
  await session.call('close');
  const status = await session.call('status');
  await session.close();
  if (!opened.ok) throw broken(opened.error.message, opened.error.hint);
  if (status.ok && status.data.limited_site_access)
    throw broken('Chrome\'s "Site access" setting keeps the extension out of some sites', SITE_ACCESS_FIX);
  return 'the debugger can attach, and "Site access" is on all sites';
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
  const checkBrowser = async (choice: BrowserChoice) => {
    if (await check('round trip', () => roundTrip(choice))) await check('control', () => control(choice));
  };
  if (isolated) {
    await checkBrowser({profile, isolated, headed});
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

  if (!(await connectedProfiles(0)).length && checks.every(({ok}) => ok)) {
    if (!(await check('extension', () => extension(browsers)))) return checks;
    await check('browser', () => browserConnects(browsers.filter(hasExtension)));
  }
  for (const name of profile === undefined ? await connectedProfiles(0) : [profile])
    await checkBrowser({profile: name});
  return checks;
}
