import {rmSync} from 'node:fs';
import {freshFolder, runCli, startAgent} from './agent';
import {startPersonalBrowser} from './personal';
import {startSite} from './site';

export const COUNTER = `<button onclick="total.textContent = 'Items in cart ' + log.push(1)">Add to cart</button><p id=total>Empty</p>`;

/** Gives a test file a site and a personal browser that allows everything, for any number of agents to share. */
export function useAllowingBrowser() {
  const cleanUps = [];
  const world = {
    /** Runs when the file's tests are over, latest first. */
    atEnd: (cleanUp) => cleanUps.unshift(cleanUp),
    folder() {
      const folder = freshFolder();
      world.atEnd(() => rmSync(folder, {recursive: true, force: true, maxRetries: 5}));
      return folder;
    },
    async startBrowser(profile = world.folder()) {
      const browser = await startPersonalBrowser({home: world.home, profile});
      world.atEnd(() => browser.stop());
      await browser.allowEverything();
      return {...browser, profile};
    },
    startAgent(...flags) {
      const agent = startAgent({home: world.home, flags});
      world.atEnd(() => agent.stop());
      return agent;
    },
    cli: (words, options) => runCli(words, {home: world.home, ...options}),
  };

  beforeAll(async () => {
    world.home = world.folder();
    world.site = await startSite();
    world.atEnd(() => world.site.stop());
    world.browser = await world.startBrowser();
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  return world;
}
