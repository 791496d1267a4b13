import {execFileSync} from 'node:child_process';
import {cpSync, existsSync, readdirSync, symlinkSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {pathToFileURL} from 'node:url';
import {startAgent} from '../support/agent';
import {COUNTER} from '../support/site';
import {useWorld} from '../support/world';

const world = useWorld();
const run = (cwd, program, ...words) => execFileSync(program, words, {cwd, encoding: 'utf8', stdio: 'pipe'});

/** The source as it is now, with nothing built, so that packing it leaves this checkout's build alone. */
function copyOfSource() {
  const copy = world.folder();
  const names = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const name of names.filter(existsSync)) cpSync(name, join(copy, name));
  return copy;
}

function tarball(source) {
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'));
  return join(source, run(source, 'npm', 'pack', '--silent').trim());
}

function gitUrl(source) {
  run(source, 'git', 'init');
  run(source, 'git', 'add', '.');
  run(
    source,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Copy',
  );
  return `git+${pathToFileURL(source)}`;
}

test.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])(
  'installed from %s, it opens a page and clicks',
  async (_, specifier) => {
    const project = world.folder();
    writeFileSync(join(project, 'package.json'), '{}');
    run(project, 'npm', 'install', '--no-audit', '--prefer-offline', specifier(copyOfSource()));
    const agent = startAgent({
      home: world.home,
      flags: ['--isolated'],
      bin: join(project, 'node_modules/.bin/tabwitness'),
    });
    world.atEnd(() => agent.stop());

    await agent.open({url: world.site.publish(COUNTER)});

    expect((await agent.click({target: 'Add to cart'})).data).toMatchObject({verdict: 'changed'});
    expect((await agent.eval({js: 'log.length'})).data.value).toBe(1);
    expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['tabwitness']);
    expect(readdirSync(join(project, 'node_modules/tabwitness'))).toEqual(expect.arrayContaining(['SKILL.md', 'docs']));
    expect(run(project, process.execPath, '-p', "typeof require('tabwitness').connect")).toBe('function\n');
  },
  600_000,
);
