import {rmSync} from 'node:fs';
import {runnerImport} from 'vite';
import {freshFolder, startAgent} from '../../support/agent.js';
import {startSite} from '../../support/site.js';

// These import TypeScript, which Node 20 cannot.
const load = async (name) => (await runnerImport(`./test/support/${name}.js`, {configFile: false})).module;
export const [{eventually, startPersonalBrowser}, {openPopup, POPUP_URL}] = [
  await load('personal'),
  await load('popup'),
];

/** Runs `work` with a personal browser, a site and an agent, and clears up after it. */
export async function inPersonalBrowser({name = 'bench', flags}, work) {
  const [home, profile] = [freshFolder('tw-bench-'), freshFolder('tw-bench-')];
  const site = await startSite();
  const browser = await startPersonalBrowser({home, profile, flags: flags?.(site)});
  const agent = startAgent({home, flags: ['--agent', name]});
  try {
    await eventually(async () => (await agent.status()).ok);
    return await work({home, site, browser, agent});
  } finally {
    await agent.stop();
    await browser.stop();
    site.stop();
    for (const folder of [home, profile]) rmSync(folder, {recursive: true, force: true});
  }
}
