import {statSync} from 'node:fs';
import {startPersonalBrowser} from '../support/personal';
import {useWorld} from '../support/world';

const world = useWorld();
let agent;

const DOT = `<button aria-label=Dot onclick="log.push('dot')" style="position: absolute; left: 1500px; top: 700px;
  width: 10px; height: 10px; padding: 0"></button>`;
const NOISE = `<canvas id=noise width=1800 height=1100 style="position: absolute; inset: 0"></canvas><script>
  const picture = new ImageData(1800, 1100);
  for (let at = 0, seed = 1; at < picture.data.length; at++) picture.data[at] = at % 4 === 3 ? 255 : (seed = (seed * 48271) % 2147483647) % 256;
  noise.getContext('2d').putImageData(picture, 0, 0)</script>`;

const inPage = async (js) => (await agent.eval({js})).data.value;
const open = (html) => agent.open({url: world.site.publish(`<style>html {scrollbar-width: none}</style>${html}`)});

beforeAll(async () => {
  const flags = ['--force-device-scale-factor=2', '--window-size=1700,1000'];
  const browser = await startPersonalBrowser({home: world.home, profile: world.folder(), flags});
  world.atEnd(() => browser.stop());
  await browser.allowEverything();
  agent = world.startAgent();
});

test.each([
  ['a plain page', DOT, {}, /\.png$/],
  ['a page that will not compress', NOISE + DOT, {}, /\.jpg$/],
  ['the whole of a tall page', `<div style="height: 3000px"></div>${DOT}`, {full: true}, /\.png$/],
])('on a 2x screen, a screenshot of %s keeps to its limits, with xy: in step', async (_, html, args, name) => {
  await open(html);
  expect(await inPage('[devicePixelRatio, innerWidth]')).toEqual([2, 1700]);

  const {path, width, height} = (await agent.screenshot({...args, timeout_ms: 30_000})).data;
  await agent.click({target: `xy:${(1505 * width) / 1700},${(705 * width) / 1700}`});

  expect(Math.max(width, height)).toBeLessThanOrEqual(1568);
  expect(Math.max(width, height)).toBeGreaterThan(900);
  expect(statSync(path).size).toBeLessThanOrEqual(700_000);
  expect(path).toMatch(name);
  expect(await inPage('log')).toEqual(['dot']);
});

test("original keeps the screen's pixels", async () => {
  await open(DOT);

  expect((await agent.screenshot({original: true})).data.width).toBe(3400);
  await agent.click({target: 'xy:3010,1410'});
  expect(await inPage('log')).toEqual(['dot']);
});
