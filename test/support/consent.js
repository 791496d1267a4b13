import {rmSync} from 'node:fs';
import {setTimeout as sleep} from 'node:timers/promises';
import {freshFolder, startAgent} from './agent';
import {eventually, startPersonalBrowser} from './personal';
import {openPopup} from './popup';
import {startSite} from './site';

/** Gives a test file a personal browser with its popup open. Each test gets its own agent, and a site with no access. */
export function usePersonalBrowser() {
  let started = [];
  let sites = [];
  let agentCount = 0;
  const world = {
    async start() {
      world.browser = await startPersonalBrowser({home: world.home, profile: world.profile});
      world.popup = await openPopup(world.browser);
      await world.popup.page
        .getByRole('banner')
        .getByText(/^(Ready|Stopped)$/)
        .waitFor();
    },
    async quit() {
      await world.popup.close();
      await world.browser.stop();
    },
    /** Stops the service worker as Chrome does, and waits for its successor's host. */
    async restartWorker() {
      const {browser, popup} = world;
      await browser.inWorker('globalThis.isOld = true');
      const session = await popup.context.newCDPSession(popup.page);
      await session.send('ServiceWorker.enable');
      await session.send('ServiceWorker.stopAllWorkers');
      await session.detach();
      await eventually(async () => (await world.agent.status()).ok);
      expect(await browser.inWorker('globalThis.isOld')).toBeUndefined();
    },
    newAgent(name = `agent-${++agentCount}`) {
      world.name = name;
      started.push(startAgent({home: world.home, flags: ['--agent', name]}));
      return started.at(-1);
    },
    async newSite() {
      sites.push(await startSite());
      return sites.at(-1);
    },
    /** Gives the site its access and opens the markup as the agent. Resolves to the page as the user has it. */
    async open(access, html) {
      await world.popup.setAccess(world.site.origin, access);
      const url = world.site.publish(html);
      const reply = await world.agent.open({url});
      if (!reply.ok) throw new Error(`open failed: ${JSON.stringify(reply)}`);
      world.tab = reply.data.tab?.id;
      return world.pageAt(url);
    },
    async pageAt(url) {
      const isIt = (page) => page.url() === url;
      return eventually(() => world.popup.context.pages().find(isIt));
    },
  };

  beforeAll(async () => {
    [world.home, world.profile] = [freshFolder(), freshFolder()];
    await world.start();
  });
  beforeEach(async () => {
    world.site = await world.newSite();
    world.agent = world.newAgent();
  });
  afterEach(async () => {
    const {popup} = world;
    for (const agent of started) agent.child.kill();
    for (const page of popup.context.pages()) if (page !== popup.page) await page.close();
    for (const site of sites) site.stop();
    [started, sites] = [[], []];
    // A stop empties the queue.
    if (await popup.questions.count())
      await popup
        .button('Stop')
        .click()
        .then(() => popup.button('Resume').waitFor());
    if (await popup.button('Resume').count()) await popup.button('Resume').click();
    await popup.button('Resume').waitFor({state: 'detached'});
  });
  afterAll(async () => {
    await world.quit();
    for (const folder of [world.home, world.profile]) rmSync(folder, {recursive: true, force: true});
  });
  return world;
}

export const ORDER_FORM = `<form method=post action=/api/order>
  <label>Item <input name=item value=Lamp></label>
  <label>Password <input name=password type=password value=hunter2-secret></label>
  <input type=hidden name=price value=10>
  <button>Place order</button>
</form>`;

/** The site's writes so far. One that was let through would be at the server before a request that is made after it. */
export async function writesAt(site) {
  await sleep(100);
  await fetch(`${site.origin}/last`);
  return site.writes();
}

/** The paths that were asked of the site, with any method. */
export async function pathsAt(site) {
  await writesAt(site);
  return site.requests.map(({path}) => path).filter((path) => path !== '/last');
}
