import {readFileSync, symlinkSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {BIN, runProgram} from '../support/agent';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();
const SHOP = `<label>Item <input id=item></label><button id=order>Order</button><p id=said></p><script>
  order.onclick = async () => {
    const number = await (await fetch('/order', {method: 'POST', body: item.value})).text();
    said.innerHTML = 'Order <b id=number>' + number + '</b> for ' + item.value + ' placed';
  };
</script>`;

test('the example in docs/flows.md runs, and saves the file that the page shows', async () => {
  const page = readFileSync('docs/flows.md', 'utf8').replaceAll('https://shop.example', world.site.origin);
  const block = (language) => new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(page)[1];
  const cwd = world.folder();
  symlinkSync(BIN, join(cwd, 'tabwitness'));
  world.site.route('/', (_, response) => response.end(SHOP));
  world.site.route('/order', (_, response) => response.end(String(5 + world.site.writes().length)));
  const env = {...process.env, PATH: cwd + delimiter + process.env.PATH, TABWITNESS_HOME: world.home};

  expect(await runProgram('sh', ['-ec', block('sh')], {cwd, env})).toMatchObject({code: 0});

  expect(world.site.writes().map(({body}) => body)).toEqual(['Lamp', 'Desk', 'Chair', 'Rug']);
  expect(readFileSync(join(world.home, 'flows', 'order.json'), 'utf8')).toBe(block('json'));
  expect(readFileSync(join(cwd, 'orders.csv'), 'utf8')).toContain('2,done,,"Order 9 for Rug placed",9,Rug');
});
