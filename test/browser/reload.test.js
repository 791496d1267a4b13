import {useIsolatedBrowser} from '../support/isolated';
import {go} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

/** More requests than a tab's log keeps, a few at a time so that no call is long. */
async function fillTheLog() {
  for (let round = 0; round < 13; round++)
    await inPage(`Promise.all(Array.from({length: 40}, () => fetch('/cached'))).then(() => true)`);
}

beforeAll(() => world.site.route('/cached', (_, response) => response.setHeader('cache-control', 'max-age=60').end()));

test.each(['/api', '/api#receipt'])(
  'the form that brought %s is not sent again after many requests',
  async (action) => {
    await open(`<form method=post action="${action}"><button>Go</button></form>`);
    await run('click', go);
    await fillTheLog();

    expect(await run('reload')).toMatchObject({verdict: 'navigated'});

    expect(world.site.requests.filter(({path}) => path === '/api').map(({method}) => method)).toEqual(['POST', 'GET']);
  },
);

test('a form that got no answer is not sent again', async () => {
  world.site.route('/broken', ({socket}) => socket.end('nonsense'));
  await open('<form method=post action=/broken><button>Go</button></form>');
  await run('click', go);

  await run('reload');

  expect(world.site.writes()).toHaveLength(1);
});

test('a page keeps its route after many requests', async () => {
  await open('<script>location.hash ||= "#/inbox"</script>');
  await inPage(`(location.hash = '#/sent', window.isOld = true)`);
  await fillTheLog();

  expect(await run('reload')).toMatchObject({verdict: 'navigated', url: expect.stringMatching(/#\/sent$/)});
  expect(await inPage('[location.hash, !!window.isOld]')).toEqual(['#/sent', false]);
});
