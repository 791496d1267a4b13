import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, mkdtempSync, writeFileSync} from 'node:fs';
import type {Socket} from 'node:net';
import {tmpdir} from 'node:os';
import {basename, join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {Failure, messageOf} from '../../shared/request/failure';
import {distFolder, homeFolder, lockPath, privateFolder, socketPath} from '../paths';
import {devtoolsPipe, type SendToBrowser} from './devtools-pipe';
import {findBrowser} from './find-browser';
import {EXTENSION_ORIGIN, writeLauncher} from './host-manifest';
import {clearLastRun, lastingFolder} from './lasting';
import {registerHost} from './registration';

export interface IsolatedOptions {
  headed?: boolean;
  /** The name of a profile that lasts. */
  profile?: string;
}

export interface IsolatedBrowser {
  socket: string;
  isRunning: () => boolean;
  close: () => Promise<void>;
}

const START_MS = 30_000;
const FLAGS = [
  ...['--remote-debugging-pipe', '--enable-unsafe-extension-debugging', '--no-first-run', '--no-default-browser-check'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  ...['--password-store=basic', '--use-mock-keychain', '--window-size=1280,800', '--silent-debugger-extension-api'],
  '--enable-features=WebMCPTesting',
];
/** What only a person at the screen gains from: a frame drawn ahead of a page's tasks, and the toolbar's own pages. */
const UNSEEN_FEATURES = 'DeferRendererTasksAfterInput,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI';

/** Lifts consent through the debugging pipe, which only the process that started the browser holds. */
async function markIsolated(send: SendToBrowser, signal: AbortSignal) {
  for (;;) {
    await sleep(10, undefined, {signal});
    const {targetInfos} = await send<{targetInfos: {targetId: string; url: string}[]}>('Target.getTargets');
    const targetId = targetInfos.find(({url}) => url.startsWith(EXTENSION_ORIGIN))?.targetId;
    if (!targetId) continue;
    const {sessionId} = await send<{sessionId: string}>('Target.attachToTarget', {targetId, flatten: true});
    const mark = {expression: 'chrome.storage.session.set({isolated: true})', awaitPromise: true};
    const {exceptionDetails} = await send<{exceptionDetails?: object}>('Runtime.evaluate', mark, sessionId);
    await send('Target.detachFromTarget', {sessionId});
    if (!exceptionDetails) return;
  }
}

/** Resolves, once no other browser uses `lasting`, to the janitor's process and the means to have it clear up. */
async function startJanitor(toRemove: string[], lasting?: string) {
  const lock = lasting ? ['--lock', lockPath(lasting)] : [];
  const janitor = spawn(process.execPath, [join(distFolder(), 'host', 'janitor.js'), ...lock, ...toRemove], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const cleared = once(janitor, 'exit');
  const clearUp = async () => {
    janitor.ref();
    janitor.stdin.end();
    await cleared;
  };
  if (!lasting || String(await Promise.race([once(janitor.stdout, 'data'), cleared])) === 'locked')
    return {janitor, clearUp};
  await clearUp();
  throw new Failure('NOT_ACTIONABLE', `another browser is using the isolated profile ${basename(lasting)}`, {
    hint: 'End the agent that has it, or close its last tab if it was started from a shell.',
  });
}

function writePreferences(profile: string, isLasting: boolean) {
  const path = join(privateFolder(join(profile, 'Default')), 'Preferences');
  const preferences = {
    download: {default_directory: join(homeFolder(), 'downloads'), prompt_for_download: false},
    credentials_enable_service: false,
    // Only a browser that goes on where it left off keeps the cookies that have no expiry date.
    session: isLasting ? {restore_on_startup: 1} : undefined,
  };
  if (!existsSync(path)) writeFileSync(path, JSON.stringify(preferences));
}

/** Starts a private browser. Nothing of it outlives this process, except a profile that has a name. */
export async function startIsolated({headed = false, profile: name}: IsolatedOptions): Promise<IsolatedBrowser> {
  const binary = findBrowser();
  if (!binary) {
    throw new Failure('INTERNAL', 'no Chrome, Chromium, Edge, Brave or Vivaldi was found', {
      hint: 'Install one of them, or name its program in TABWITNESS_BROWSER.',
    });
  }
  const lasting = name === undefined ? undefined : lastingFolder(name);
  const folder = mkdtempSync(join(tmpdir(), 'tabwitness-'));
  const socket = socketPath(folder, 'isolated');
  const {janitor, clearUp} = await startJanitor([folder, socket], lasting);

  const profile = lasting ?? join(folder, 'profile');
  if (lasting) await clearLastRun(lasting);
  writePreferences(profile, !!lasting);
  const launcher = writeLauncher(folder, join(distFolder(), 'host', 'native.js'), {TABWITNESS_HOME: homeFolder()});
  // Chrome keeps its lock and its crash reports outside the profile. The host inherits all of this.
  const env = {...process.env, TMPDIR: folder, CHROME_CONFIG_HOME: folder, TABWITNESS_ISOLATED: folder};

  const flags = [...FLAGS, `--user-data-dir=${profile}`];
  if (!headed) flags.push('--headless', `--disable-features=${UNSEEN_FEATURES}`);
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const browser = spawn(binary, [...flags, 'about:blank'], {
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    env: registerHost(binary, profile, launcher, env),
  });
  janitor.stdin.write(`${browser.pid ?? ''}`);
  const close = () => {
    // The browser takes the end of its pipe as the order to save and exit.
    browser.stdio[3]?.destroy();
    return clearUp();
  };
  let lastWords = '';
  browser.stderr?.on('data', (data: Buffer) => (lastWords = (lastWords + data.toString()).slice(-400)));

  const signal = AbortSignal.timeout(START_MS);
  const giveUp = () => browser.kill('SIGKILL');
  signal.addEventListener('abort', giveUp);
  try {
    const send = devtoolsPipe(browser);
    await send('Extensions.loadUnpacked', {path: join(distFolder(), 'extension')});
    await markIsolated(send, signal);
    // A script that never disconnects still ends, and the janitor clears up.
    for (const held of [browser, janitor, janitor.stdin, janitor.stdout, ...browser.stdio])
      (held as Socket | null)?.unref();
    return {socket, close, isRunning: () => browser.exitCode === null && !browser.signalCode};
  } catch (error) {
    await close();
    throw new Failure('INTERNAL', `${binary} did not start: ${messageOf(error)}. ${lastWords}`.trim(), {
      hint: headed ? '--headed needs a display.' : 'Name a working browser in TABWITNESS_BROWSER.',
    });
  } finally {
    signal.removeEventListener('abort', giveUp);
  }
}
