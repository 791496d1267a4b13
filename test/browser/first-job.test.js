import {readFileSync, symlinkSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {BIN, runProgram} from '../support/agent';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();
const SHOP = `<!doctype html><title>Shop</title><h1>Order</h1>
  <label>Item <input id=item></label><label>Quantity <input id=amount></label>
  <button onclick="order()">Order</button><p id=said role=alert></p><script>
  async function order() {
    await fetch('/api', {method: 'POST', body: amount.value});
    const isRefused = amount.value > 3;
    said.className = isRefused ? 'error' : 'success';
    said.textContent = isRefused ? 'Only 3 are in stock.' : 'Ordered ' + amount.value + ' of ' + item.value;
  }</script>`;

test('the commands in docs/first-job.md print what it shows', async () => {
  const page = readFileSync('docs/first-job.md', 'utf8').replaceAll('https://shop.example', world.site.origin);
  const cwd = world.folder();
  symlinkSync(BIN, join(cwd, 'tabwitness'));
  world.site.route('/', (_, response) => response.end(SHOP));
  const env = {...process.env, PATH: cwd + delimiter + process.env.PATH, TABWITNESS_HOME: world.home};

  let printed = '';
  for (const [, language, block] of page.matchAll(/```(sh|text)\n([^]*?)```/g)) {
    if (language === 'text') expect(printed).toContain(block);
    else printed = (await runProgram('sh', ['-c', block], {cwd, env})).stdout;
  }

  expect(world.site.writes().map(({body}) => body)).toEqual(['5', '3']);
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toContain('Only 3 are in stock.');
});
