import {readFileSync, symlinkSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {BIN, runProgram} from '../support/agent';
import {eventually} from '../support/personal';
import {ORDER, useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();

/** Installing with npm has a test of its own, in test/apps. */
const examplesIn = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/```(sh|js)\n([^]*?)```/g)].filter(([, , code]) => !code.startsWith('npm '));

let options;
beforeAll(() => {
  const cwd = world.project();
  symlinkSync(BIN, join(cwd, 'tabwitness'));
  const own = {PATH: cwd + delimiter + process.env.PATH, HOME: world.folder(), TABWITNESS_HOME: world.home};
  options = {cwd, env: {...process.env, XDG_CONFIG_HOME: undefined, ...own}};
});

// One page's examples end with `uninstall`, which ends the host. The browser soon starts another.
beforeEach(() => eventually(async () => (await world.cli(['status', '--json'])).envelope.ok));

test.each([
  ['docs/getting-started.md', 0],
  ['docs/troubleshooting.md', 0],
  ['docs/agents.md', 3],
  ['docs/verdicts.md', 1],
  ['SKILL.md', 1],
])('the examples in %s run, and place %i orders', async (page, orders) => {
  if (page.includes('troubleshooting')) await runProgram('tabwitness', ['install'], options);
  const url = world.site.publish(ORDER);
  world.site.requests.length = 0;
  expect(examplesIn(page)).not.toEqual([]);

  for (const [, language, written] of examplesIn(page)) {
    const code = written.replace(/https:\/\/(shop\.example|example\.com)/g, url);
    const [program, ...words] = language === 'sh' ? ['sh', '-ec'] : [process.execPath, '--input-type=module', '-e'];
    const {code: exit, stdout, stderr} = await runProgram(program, [...words, code], options);
    expect({written, failure: exit ? `exit ${exit}: ${stdout}` : '', stderr, stdout}).toEqual({
      written,
      failure: '',
      stderr: '',
      stdout: expect.not.stringContaining('"ok":false'),
    });
  }

  expect(world.site.writes()).toHaveLength(orders);
});
