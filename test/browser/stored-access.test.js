import {readFileSync} from 'node:fs';
import {usePersonalBrowser, writesAt} from '../support/consent';

const world = usePersonalBrowser();
const STORED = readFileSync('test/fixtures/v1/site-access.json', 'utf8');

test('site access that version 0.1.0 stored means what it meant', async () => {
  const {site, browser} = world;
  // Each of the fixture's sites is a name under localhost, on the port that its server had.
  const siteAccess = JSON.parse(STORED.replace(/localhost:\d+/g, `localhost:${site.server.address().port}`));
  await browser.inWorker(`chrome.storage.local.set(${JSON.stringify({siteAccess})})`);
  await world.restartWorker();
  const [ann, bob] = [world.newAgent('ann'), world.newAgent('bob')];
  const outcome = ({data, error}) => data?.reason ?? data?.value ?? error.evidence.approval ?? error.evidence.access;

  async function send(agent, name) {
    const url = `${site.origin.replace('127.0.0.1', `${name}.localhost`)}/`;
    site.route('/', (_, response) =>
      response.end(`<button onclick="fetch('/api/${name}', {method: 'POST'})">Go</button>`),
    );
    const opened = await agent.open({url});
    return outcome(opened.ok ? await agent.click({target: 'button "Go"', timeout_ms: 2000}) : opened);
  }

  const outcomes = [];
  for (const name of ['never', 'own', 'read', 'draft', 'ask', 'act']) outcomes.push(await send(ann, name));
  expect(outcomes).toEqual(['never', 'never', 'read', 'write_blocked', 'pending', 'request_sent']);
  expect(outcome(await ann.eval({js: '6 * 7'}))).toBe(42);
  expect(await send(bob, 'own')).toBe('request_sent');
  expect(outcome(await bob.eval({js: '1', timeout_ms: 300}))).toBe('pending');
  expect((await writesAt(site)).map(({path}) => path)).toEqual(['/api/act', '/api/own']);
  expect(await browser.inWorker(`chrome.storage.local.get('siteAccess')`)).toEqual({siteAccess});
});
