import {useIsolatedBrowser} from '../support/isolated';
import {button, go} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

const FITS = '<meta name=viewport content="width=device-width">';
const SETTINGS = `[matchMedia('(prefers-color-scheme: dark)').matches, navigator.language,
  (1.5).toLocaleString(), new Date(0).getHours()]`;
const ELSEWHERE = {color_scheme: 'DARK', locale: 'de_de', timezone: 'asia/tokyo'};

test('a narrow viewport shows what the page keeps for phones, in this tab only, until it is reset', async () => {
  const html = `${FITS}<style>@media (min-width: 500px) {button {display: none}}</style>${button('')}`;
  await open(html);
  const {id: tab} = (await run('status')).tab;
  const before = await inPage('innerWidth');

  expect(await run('emulate', {width: 390, height: 800})).toEqual({emulated: {width: 390, height: 800}});
  expect((await run('snapshot')).text).toContain('button "Go"');
  await run('click', go);
  expect(await inPage('[log, innerWidth, innerHeight]')).toEqual([['go'], 390, 800]);

  await run('open', {url: world.site.publish(html), new_tab: true});
  expect(await inPage('innerWidth')).toBe(before);
  await run('tabs', {use: tab});
  await run('emulate', {reset: true});
  expect(await inPage('innerWidth')).toBe(before);
});

test.each([FITS, ''])('a phone has touch and its own name, and clicks and pictures are true (%j)', async (meta) => {
  await run('open', {url: 'about:blank'});
  await run('emulate', {device: 'phone'});
  await open(`${meta}<button aria-label=Go onclick="log.push(event.isTrusted)"
    style="position: absolute; left: 80%; top: 300px; width: 30px; height: 30px"></button>`);

  await run('click', go);
  const scale = (await run('screenshot')).width / (await inPage('innerWidth'));
  await run('click', {target: `xy:${((await inPage('innerWidth')) * 0.8 + 15) * scale},${315 * scale}`});

  const seen = `[log, screen.width, matchMedia('(pointer: coarse)').matches, /Android.*Mobile/.test(navigator.userAgent)]`;
  expect(await inPage(seen)).toEqual([[true, true], 390, true, true]);
});

test('colour scheme, locale and time zone reach the server and frames of other sites, and add up', async () => {
  const languages = [];
  world.site.route('/language', ({headers}, response) =>
    response.end(String(languages.push(headers['accept-language']))),
  );
  const frame = world.site.publishCrossSite(`<script>parent.postMessage(${SETTINGS}, '*')</script>`);
  await open('');
  const before = await inPage(SETTINGS);

  await run('emulate', ELSEWHERE);
  await run('emulate', {width: 500});
  await open(`<script>heard = new Promise((done) => onmessage = ({data}) => done(data))</script>
    <img src=/language><iframe src="${frame}"></iframe>`);

  const expected = [true, 'de-DE', '1,5', 9];
  expect([await inPage(SETTINGS), await inPage('heard'), await inPage('innerWidth')]).toEqual([
    expected,
    expected,
    500,
  ]);
  expect(languages).toEqual(['de-DE']);
  await run('emulate', {reset: true});
  expect(await inPage(SETTINGS)).toEqual(before);
});

test.each([{timezone: 'Mars/Base'}, {locale: 'not a tag'}, {device: 'toaster'}, {width: 0}])(
  '%j is refused',
  async (args) => {
    expect(await run('emulate', args)).toMatchObject({
      code: 'PROTOCOL',
      message: expect.stringContaining(Object.keys(args)[0]),
    });
  },
);
