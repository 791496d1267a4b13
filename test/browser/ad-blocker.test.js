import {usePersonalBrowser} from '../support/consent';
import {button, go} from '../support/site';

const world = usePersonalBrowser();

// An ad blocker is a rule like this one, in another extension. Chrome reports both alike.
beforeAll(() =>
  world.browser.inWorker(`chrome.declarativeNetRequest.updateDynamicRules({
    addRules: [{id: 1, priority: 1000, action: {type: 'block'}, condition: {urlFilter: '/listed/'}}],
  })`),
);

test('a beacon that is blocked does not undo a save', async () => {
  await world.open('act', button(`navigator.sendBeacon('/listed/t', 'x'); fetch('/api/save', {method: 'POST'})`));

  const {data} = await world.agent.click(go);

  expect(data).toMatchObject({reason: 'request_sent', next: 'proceed', requests: [{url: '/api/save'}]});
  expect(world.site.writes().map(({path}) => path)).toEqual(['/api/save']);
});

test("a save that is blocked fails, and the site's access is not blamed", async () => {
  await world.open('act', button(`fetch('/listed/save', {method: 'POST'}).catch(() => {})`));

  const {data} = await world.agent.click(go);

  expect(data).toMatchObject({reason: 'write_failed', hint: expect.stringContaining('ad blocker')});
  expect(world.site.writes()).toEqual([]);
});
