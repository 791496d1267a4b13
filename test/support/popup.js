import axe from 'axe-core';
import {chromium} from 'playwright-core';
import {EXTENSION_URL} from './personal';

export const POPUP_URL = `${EXTENSION_URL}/extension/popup/index.html`;
const REACHES = {
  once: 'Allow once',
  minutes: 'For 15 minutes',
  agent: 'For this agent',
  always: 'Always',
  harmless: 'Always send these',
};
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** Opens the real popup's page in a browser from `startPersonalBrowser`, and works it by clicks as a person does. */
export async function openPopup(browser) {
  const connection = await chromium.connectOverCDP(browser.endpoint());
  const [context] = connection.contexts();
  // Without a listener Playwright answers every page's dialogs itself.
  context.on('dialog', () => {});
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  await page.goto(POPUP_URL);

  const questions = page.getByRole('article');
  const button = (name, within = page) => within.getByRole('button', {name, exact: true});
  const view = (name) => page.getByRole('tab', {name}).click();

  /** Presses a button on the oldest question, and resolves to the card's text once it has gone. */
  async function answer(name, {access, note} = {}) {
    const card = page.locator(`[aria-labelledby="${await questions.first().getAttribute('aria-labelledby')}"]`);
    if (access) await card.getByRole('radio', {name: capitalised(access)}).check();
    if (note) await card.getByRole('textbox').fill(note);
    const text = await card.innerText();
    await button(name, card).click();
    await card.waitFor({state: 'detached'});
    return text;
  }

  return {
    page,
    context,
    questions,
    button,
    view,
    answer,
    /** Answers a site's first visit. */
    allowSite: (access, reach = 'always') => answer(REACHES[reach], {access}),
    allow: (reach = 'once') => answer(REACHES[reach]),
    deny: (note) => answer('Deny', {note}),
    /** Sets a site's access for every agent, unasked. */
    async setAccess(origin, access) {
      await view('Sites');
      await page.getByRole('textbox', {name: 'Site'}).fill(origin);
      await page.getByRole('combobox', {name: 'Access', exact: true}).selectOption(access);
      await button('Add').click();
      const granted = page.getByRole('combobox', {name: `Access for Every agent on ${origin}`, exact: true});
      await granted.locator(`option[value=${access}]:checked`).waitFor({state: 'attached'});
    },
    /** What axe-core finds wrong with the page as it is now, in light and in dark. */
    async violations() {
      if (!(await page.evaluate('!!window.axe'))) await page.evaluate(axe.source);
      const found = [];
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({colorScheme});
        const {violations} = await page.evaluate('axe.run()');
        found.push(...violations.map(({id, nodes}) => `${colorScheme}: ${id}: ${nodes.map(({html}) => html)}`));
      }
      return found;
    },
    close: () => connection.close(),
  };
}
