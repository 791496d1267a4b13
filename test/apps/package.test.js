import {execFileSync} from 'node:child_process';
import {cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync} from 'node:fs';
import {dirname, join, resolve} from 'node:path';
import {pathToFileURL} from 'node:url';
import {Client} from '@modelcontextprotocol/sdk/client/index.js';
import {StdioClientTransport} from '@modelcontextprotocol/sdk/client/stdio.js';
import {unzipSync} from 'fflate';
import {VERSION} from '../../shared/product';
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

test('the release files carry the notices, and the MCP bundle serves its tools', async () => {
  const source = copyOfSource();
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'));
  run(source, 'npm', 'run', 'release');
  const released = (name) => join(source, 'release', name);
  const [store, bundle] = ['zip', 'mcpb'].map((end) =>
    unzipSync(readFileSync(released(`tabwitness-${VERSION}.${end}`))),
  );
  const unpacked = world.folder();
  for (const [name, content] of Object.entries(bundle)) {
    mkdirSync(dirname(join(unpacked, name)), {recursive: true});
    writeFileSync(join(unpacked, name), content);
  }
  const {command, args} = JSON.parse(readFileSync(join(unpacked, 'manifest.json'))).server.mcp_config;
  const client = new Client({name: 'test', version: '1'});
  await client.connect(
    new StdioClientTransport({command, args: args.map((arg) => arg.replace('${__dirname}', unpacked))}),
  );
  world.atEnd(() => client.close());

  expect((await client.listTools()).tools.map(({name}) => name)).toContain('click');
  const notices = readFileSync(released('NOTICES.txt'), 'utf8');
  for (const library of ['zod', 'preact', 'webextension-polyfill', '@modelcontextprotocol/server'])
    expect(notices).toMatch(new RegExp(`^${library} \\d`, 'm'));
  expect([store['NOTICES.txt'], bundle['host/NOTICES.txt']].map((file) => String(Buffer.from(file)))).toEqual([
    notices,
    notices,
  ]);
  expect(run('.', 'tar', '-tf', released(`tabwitness-${VERSION}.tgz`))).toMatch(
    /host\/NOTICES.txt[^]*privacy.md|privacy.md[^]*host\/NOTICES.txt/,
  );
  expect(readFileSync(released('PRIVACY.md'), 'utf8')).toMatch(/^# Privacy/);
}, 600_000);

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
