// The browser among other apps, under a window manager.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {setTimeout as sleep} from 'node:timers/promises';
import {findBrowser} from '../../host/launch/find-browser';
import {reportOf} from '../support/agent';
import {startDesktop} from '../support/desktop';
import {startDisplay} from '../support/display';
import {eventually, QUIET_FLAGS, startPersonalBrowser} from '../support/personal';
import {openPopup} from '../support/popup';
import {button, go} from '../support/site';
import {useWorld} from '../support/world';

const onLinux = process.platform === 'linux' ? describe : describe.skip;

onLinux('while the user works in another app', () => {
  const world = useWorld();
  let browser, agent, desktop;
  const run = async (command, args) => reportOf(await agent.call(command, args));
  const windows = () => browser.inWorker('chrome.windows.getAll()');

  async function focusEditor() {
    desktop.xdotool('search', '--name', '^Editor', 'windowactivate', '--sync');
    await eventually(async () => (await windows()).every(({focused}) => !focused));
  }

  beforeAll(async () => {
    const display = await startDisplay();
    world.atEnd(display.stop);
    desktop = await startDesktop(display.name);
    world.atEnd(desktop.stop);
    const flags = ['--keep-alive-for-test'];
    browser = await startPersonalBrowser({home: world.home, profile: world.folder(), display: display.name, flags});
    world.atEnd(() => browser.stop());
    await browser.allowEverything();
    agent = world.startAgent();

    // A second browser, with a process of its own, stands for the other app.
    const own = [`--user-data-dir=${world.folder()}`, '--app=data:text/html,<title>Editor</title>'];
    const editor = spawn(findBrowser(), [...QUIET_FLAGS, ...own], {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
      env: {...process.env, DISPLAY: display.name},
    });
    world.atEnd(() => editor.kill() && once(editor, 'exit'));
    await eventually(() => desktop.xdotool('search', '--name', '^Editor'));
  });

  test.each(['', 'popup'])('a click that opens a tab or window (%j) leaves their app in front', async (features) => {
    await run('open', {url: world.site.publish(button(`window.open('/api', '', '${features}')`))});
    await focusEditor();

    const {tab} = await run('click', go);
    await run('snapshot', {tab: tab.id});

    await eventually(async () => (await windows()).every(({focused}) => !focused), 3000);
    await eventually(() => desktop.topmostTitle() === 'Editor', 3000);
    await run('close', {tab: tab.id});
  });

  test('a click that opens a tab leaves a minimised window minimised', async () => {
    const [{id}] = await windows();
    await run('open', {url: world.site.publish(button(`window.open('/api')`))});
    await browser.inWorker(`chrome.windows.update(${id}, {state: 'minimized'})`);
    await eventually(async () => (await windows())[0].state === 'minimized');

    const {tab} = await run('click', go);
    await run('snapshot', {tab: tab.id});

    await eventually(async () => (await windows())[0].state === 'minimized', 3000);
    await eventually(() => desktop.focusedTitle() === 'Editor', 3000);
  });

  test('after ask_user, the password that they give the browser lets the agent in', async () => {
    let signedIn = false;
    world.site.route('/private', ({headers: {authorization}}, response) => {
      signedIn = !!authorization;
      response.writeHead(authorization ? 200 : 401, {'www-authenticate': 'Basic realm="Staff"'});
      response.end('Welcome');
    });
    const {tab, reason} = await run('open', {url: `${world.site.origin}/private`, new_tab: true});
    expect(reason).toBe('browser_prompt');
    const handedBack = run('ask_user', {message: 'Please sign in'});

    await browser.inWorker(
      `chrome.tabs.get(${tab.id}).then(({windowId}) => chrome.windows.update(windowId, {focused: true}))`,
    );
    await eventually(async () => {
      desktop.xdotool('key', 'a', 'n', 'n', 'Return');
      await sleep(300);
      return signedIn;
    });
    const popup = await openPopup(browser);
    await popup.answer('Done, hand it back');
    await popup.close();

    expect((await handedBack).view.text).toContain('Welcome');
  });

  test('open works when the browser has no window', async () => {
    for (const {id} of await windows()) await browser.inWorker(`chrome.windows.remove(${id})`);
    await eventually(async () => !(await windows()).length);

    expect((await run('open', {url: world.site.publish('Here')})).view.text).toContain('Here');
  });

  test('the stop key stops every agent', async () => {
    await focusEditor();

    desktop.xdotool('key', 'ctrl+shift+9');

    await eventually(async () => (await run('status')).stopped, 5000);
    expect((await agent.snapshot()).error).toMatchObject({code: 'ABORTED'});
  });
});
