import {useWorld} from '../support/world';

const world = useWorld();
const visits = [];

beforeAll(() => {
  world.site.route('/login', (_, response) =>
    response.setHeader('set-cookie', 'who=ann; HttpOnly').end(`<script>localStorage.theme = 'dark'</script>In`),
  );
  world.site.route('/account', ({headers}, response) => {
    visits.push(headers.cookie);
    response.end(`<script>document.write('Theme ' + localStorage.theme)</script>`);
  });
  world.site.requests.length = 0;
});

const openAs = (agent, path) => agent.open({url: world.site.origin + path});

test('a named isolated profile stays logged in, for one browser at a time, however its agent ends', async () => {
  const first = world.startAgent('--isolated', '--profile', 'Shop');
  await openAs(first, '/login');
  await first.call('stop');
  const rival = await openAs(world.startAgent('--isolated', '--profile', 'shop'), '/account');
  expect(rival.error.message).toBe('another browser is using the isolated profile shop');
  first.child.kill('SIGKILL');

  const shell = (...words) => world.cli([...words, '--isolated', '--profile', 'shop']);
  expect((await shell('open', `${world.site.origin}/account`)).stdout).toContain('Theme dark');
  await shell('close');
  await openAs(world.startAgent('--isolated'), '/account');

  expect(visits).toEqual(['who=ann', undefined]);
  expect(world.site.requests.filter(({path}) => path === '/login')).toHaveLength(1);
  expect((await world.cli(['profiles'])).stdout).toMatch(/^shop +isolated$/m);
});

test('a name that is a path is refused', async () => {
  const {stderr} = await world.cli(['status', '--isolated', '--profile', '../app']);

  expect(stderr).toContain('"../app" cannot name a profile');
});
