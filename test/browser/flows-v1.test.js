// The files in fixtures/v1/flows were written by the version that stored format 1.
import {createHash} from 'node:crypto';
import {mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {v1Shop} from '../support/v1-shop';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();
const FIXTURES = resolve('test/fixtures/v1/flows');
let agent, orders;

beforeEach(() => {
  agent = world.startAgent();
  orders = [];
  world.site.route('/shop', (_, response) => response.end(v1Shop()));
  world.site.route('/order', (_, response, body) => response.end(String(orders.push(body))));
});
afterEach(() => agent.stop());

test('a flow of version 1 runs, and its nth means what it did', async () => {
  const values = {site: world.site.origin, item: 'Desk'};

  expect((await agent.flow_run({flow: join(FIXTURES, 'order.json'), values})).error).toBeUndefined();
  expect(orders).toEqual(['Desk whole']);
});

test('a run that version 1 stopped resumes at its step', async () => {
  const [flow, csv, runs] = ['fixed-site.json', 'rows.csv', 'runs'].map((name) => join(world.home, name));
  const stored = (name) => readFileSync(join(FIXTURES, name), 'utf8');
  writeFileSync(flow, stored('fixed-site.json').replace('http://127.0.0.1:47613', world.site.origin));
  writeFileSync(csv, 'item\nDesk\nChair\nRug\n');
  // A run's file is named after the paths of its flow and its rows.
  const name = createHash('sha256')
    .update(JSON.stringify([flow, csv]))
    .digest('hex')
    .slice(0, 24);
  mkdirSync(runs, {recursive: true});
  writeFileSync(join(runs, `${name}.json`), stored('stopped-run.json'));
  await agent.open({url: `${world.site.origin}/shop`});
  await agent.fill({target: 'textbox "Item"', value: 'Chair'});

  expect((await agent.flow_run({flow, csv})).error.message).toMatch(/row 2, step 3 is next/);
  expect((await agent.flow_run({flow, csv, resume: true})).data).toMatchObject({rows: 2, steps: 6});
  expect(orders).toEqual(['Chair whole', 'Rug whole']);
});
