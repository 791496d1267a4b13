import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {devtoolsPipe} from '../../host/launch/devtools-pipe';
import {findBrowser} from '../../host/launch/find-browser';
import {writeLauncher} from '../../host/launch/host-manifest';
import {registerHost} from '../../host/launch/registration';
import {EXTENSION_ID} from '../../shared/product';

export const EXTENSION_URL = `chrome-extension://${EXTENSION_ID}`;

export const QUIET_FLAGS = [
  ...['--remote-debugging-pipe', '--remote-debugging-port=0', '--no-first-run', '--no-default-browser-check'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  ...['--password-store=basic', '--window-size=1280,800', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
];

/** Resolves to the first truthy result. */
export async function eventually(probe, ms = 15_000) {
  for (const deadline = Date.now() + ms; ; await sleep(20)) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`never came true: ${probe}`);
  }
}

/**
 * A browser as a user has it: a profile that lasts, the extension loaded, nothing granted, and no flag
 * against throttling. With `display` it is headed. `register: false` leaves the host to `tabwitness install`.
 */
export async function startPersonalBrowser({
  home,
  profile,
  display,
  register = true,
  extensions = [resolve('dist/extension')],
  flags = [],
  program = findBrowser(),
}) {
  const env = {...process.env, DISPLAY: display, TMPDIR: undefined};
  const launcher = register && writeLauncher(profile, resolve('dist/host/native.js'), {TABWITNESS_HOME: home});
  const child = spawn(
    program,
    [
      ...[...QUIET_FLAGS, `--user-data-dir=${profile}`, '--enable-unsafe-extension-debugging'],
      ...[...(display ? [] : ['--headless']), ...flags, 'about:blank'],
    ],
    {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
      env: launcher ? registerHost(program, profile, launcher, env) : env,
    },
  );
  const exited = once(child, 'exit');
  const send = devtoolsPipe(child);
  // Branded Chrome ignores --load-extension.
  for (const path of extensions) await send('Extensions.loadUnpacked', {path});
  const targets = async () => (await send('Target.getTargets')).targetInfos;
  const worker = () =>
    eventually(async () =>
      (await targets()).find(({type, url}) => type === 'service_worker' && url.startsWith(EXTENSION_URL)),
    );

  /** Attaches only for the moment, so that the target behaves as it does with nobody looking. */
  const sendTo = async ({targetId}, method, params) => {
    const {sessionId} = await send('Target.attachToTarget', {targetId, flatten: true});
    return send(method, params, sessionId).finally(() => send('Target.detachFromTarget', {sessionId}).catch(() => {}));
  };
  const evaluateIn = async (target, expression) => {
    const {result, exceptionDetails} = await sendTo(target, 'Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  };
  const inWorker = async (expression) => evaluateIn(await worker(), expression);
  await eventually(() => inWorker('!!globalThis.chrome?.storage'));

  return {
    child,
    exited,
    send,
    sendTo,
    targets,
    worker,
    evaluateIn,
    inWorker,
    /** For Playwright's connectOverCDP. */
    endpoint: () => `http://127.0.0.1:${readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n')[0]}`,
    /** As `--isolated` does, for tests that are not about consent. */
    allowEverything: () => inWorker('chrome.storage.session.set({isolated: true})'),
    async stop() {
      void send('Browser.close').catch(() => {});
      const timer = setTimeout(() => child.kill('SIGKILL'), 5000);
      await exited;
      clearTimeout(timer);
    },
  };
}
