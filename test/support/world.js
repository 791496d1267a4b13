import {mkdirSync, rmSync, symlinkSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {freshFolder, runCli, startAgent} from './agent';
import {startPersonalBrowser} from './personal';
import {startSite} from './site';

export const ORDER = `<form onsubmit="fetch('/api/orders', {method: 'POST', body: new URLSearchParams(new FormData(this))})
    .then(() => out.textContent = 'Order placed'); return false">
  <label>Name <input name=who></label><label>Size <select name=size><option>Small<option>Large</select></label>
  <button>Order</button></form><p id=out></p>`;

/** Gives a test file a site, a home folder, and the means to start things that are ended with its last test. */
export function useWorld() {
  const cleanUps = [];
  const world = {
    atEnd: (cleanUp) => cleanUps.unshift(cleanUp),
    folder() {
      const folder = freshFolder();
      world.atEnd(() => rmSync(folder, {recursive: true, force: true, maxRetries: 5}));
      return folder;
    },
    /** A personal browser that allows everything. */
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
    /** A project's folder that has this package as a dependency. */
    project() {
      const folder = world.folder();
      mkdirSync(join(folder, 'node_modules'));
      symlinkSync(resolve('.'), join(folder, 'node_modules', 'tabwitness'));
      return folder;
    },
  };

  beforeAll(async () => {
    world.home = world.folder();
    world.site = await startSite();
    world.atEnd(() => world.site.stop());
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  return world;
}

/** The same, with a browser for any number of agents to share. */
export function useAllowingBrowser() {
  const world = useWorld();
  beforeAll(async () => (world.browser = await world.startBrowser()));
  return world;
}
