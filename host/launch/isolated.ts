import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, writeFileSync} from 'node:fs';
import type {Socket} from 'node:net';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {Failure, messageOf} from '../../shared/request/failure';
import {distFolder, homeFolder, privateFolder, socketPath} from '../paths';
import {devtoolsPipe, type SendToBrowser} from './devtools-pipe';
import {findBrowser} from './find-browser';
import {EXTENSION_ORIGIN, writeHostManifest, writeLauncher} from './host-manifest';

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
];
/** What only a person at the screen gains from: a frame drawn ahead of a page's tasks, and the toolbar's own pages. */
const UNSEEN_FEATURES = 'DeferRendererTasksAfterInput,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI';

function prepareProfile(folder: string): string {
  const profile = join(folder, 'profile');
  const script = join(distFolder(), 'host', 'native.js');
  writeHostManifest(profile, writeLauncher(folder, script, {TABWITNESS_HOME: homeFolder()}));
  const preferences = {
    download: {default_directory: join(homeFolder(), 'downloads'), prompt_for_download: false},
    credentials_enable_service: false,
  };
  writeFileSync(join(privateFolder(join(profile, 'Default')), 'Preferences'), JSON.stringify(preferences));
  return profile;
}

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

/** Starts a private browser with an empty profile. Nothing of it outlives this process. */
export async function startIsolated({headed = false}): Promise<IsolatedBrowser> {
  const binary = findBrowser();
  if (!binary) {
    throw new Failure('INTERNAL', 'no Chrome, Chromium, Edge, Brave or Vivaldi was found', {
      hint: 'Install one of them, or name its program in TABWITNESS_BROWSER.',
    });
  }
  const folder = mkdtempSync(join(tmpdir(), 'tabwitness-'));
  const socket = socketPath(folder, 'isolated');
  const janitor = spawn(process.execPath, [join(distFolder(), 'host', 'janitor.js'), folder, socket], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const cleared = once(janitor, 'exit');
  const close = async () => {
    janitor.ref();
    janitor.stdin.end();
    await cleared;
  };

  const flags = [...FLAGS, `--user-data-dir=${prepareProfile(folder)}`];
  if (!headed) flags.push('--headless', `--disable-features=${UNSEEN_FEATURES}`);
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const browser = spawn(binary, [...flags, 'about:blank'], {
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    // Chrome keeps its lock and its crash reports outside the profile. The host inherits all of this.
    env: {...process.env, TMPDIR: folder, CHROME_CONFIG_HOME: folder, TABWITNESS_ISOLATED: folder},
  });
  janitor.stdin.write(`${browser.pid ?? ''}`);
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
    for (const held of [browser, janitor, janitor.stdin, ...browser.stdio]) (held as Socket | null)?.unref();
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
