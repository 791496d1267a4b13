import {readFileSync, symlinkSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {BIN, runProgram} from '../support/agent';
import {ledgerText} from '../support/ledger';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();
const SHOP = `<label>Item <input id=item></label><button onclick="order()">Order</button><p id=said></p><script>
  const order = () => fetch('/api', {method: 'POST', body: item.value}).then(() => (said.textContent = 'Ordered ' + item.value));
</script>`;

test('the examples in docs/evidence.md run, and store only the fields that it lists', async () => {
  const page = readFileSync('docs/evidence.md', 'utf8').replaceAll('https://shop.example', world.site.origin);
  const blocks = (language) =>
    [...page.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map(([, code]) => code);
  const cwd = world.folder();
  symlinkSync(BIN, join(cwd, 'tabwitness'));
  world.site.route('/', (_, response) => response.end(SHOP));
  const env = {...process.env, PATH: cwd + delimiter + process.env.PATH, TABWITNESS_HOME: world.home};

  for (const code of blocks('sh')) {
    expect({code, ran: await runProgram('sh', ['-ec', code], {cwd, env})}).toMatchObject({code, ran: {code: 0}});
  }

  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  expect(world.site.writes().map(({body}) => body)).toEqual(['Lamp']);
  expect(read('report.html')).toContain('Every guarantee is supported.');
  expect(read('cli.jsonl').trimEnd().split('\n')).toHaveLength(5);
  const fields = new Set(ledgerText(world.home).trimEnd().split('\n').map(JSON.parse).flatMap(Object.keys));
  const formats = page.slice(page.indexOf('### Stored formats'));
  expect([...fields].filter((field) => !formats.includes(`\`${field}\``))).toEqual([]);
});
