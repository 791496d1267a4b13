// Third-party apps to try the product on. They come from npm, and are kept out of the package's dependencies.
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, mkdirSync, rmSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {createServer} from 'node:net';
import {join, resolve} from 'node:path';
import {hash} from '../../shared/text';
import {freshFolder} from './agent';
import {eventually} from './personal';

/** Installs the packages once, and returns the folder that holds their node_modules. */
export function installed(name, ...packages) {
  const folder = resolve('node_modules/.cache/tabwitness', `${name}-${hash(packages.join())}`);
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) {
    mkdirSync(folder, {recursive: true});
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--loglevel=error', ...packages]);
  }
  return folder;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const {port} = server.address();
  await once(server.close(), 'close');
  return port;
}

async function serve(folder, port, args) {
  const child = spawn(process.execPath, args, {stdio: 'ignore'});
  const exited = once(child, 'exit');
  const url = `http://127.0.0.1:${port}`;
  await eventually(
    () =>
      fetch(url).then(
        ({ok}) => ok,
        () => false,
      ),
    60_000,
  );
  const stop = async () => {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, {recursive: true, force: true});
  };
  return {url, folder, stop};
}

/** A fresh wiki. `tiddler(title)` is what its server has stored, or undefined. */
export async function startTiddlyWiki() {
  const bin = join(installed('tiddlywiki', 'tiddlywiki@5.4.1'), 'node_modules/tiddlywiki/tiddlywiki.js');
  const [folder, port] = [freshFolder(), await freePort()];
  execFileSync(process.execPath, [bin, folder, '--init', 'server']);
  const wiki = await serve(folder, port, [bin, folder, '--listen', 'host=127.0.0.1', `port=${port}`]);
  const tiddler = async (title) => {
    const response = await fetch(`${wiki.url}/recipes/default/tiddlers/${encodeURIComponent(title)}`);
    return response.ok ? response.json() : undefined;
  };
  return {...wiki, tiddler};
}

export async function startNodeRed({username, password, flows = []}) {
  const modules = installed('node-red', 'node-red@4.1.18');
  const [folder, port] = [freshFolder(), await freePort()];
  const hash = createRequire(join(modules, 'index.js'))('bcryptjs').hashSync(password, 4);
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: port,
    flowFile: 'flows.json',
    adminAuth: {type: 'credentials', users: [{username, password: hash, permissions: '*'}]},
    editorTheme: {tours: false, palette: {catalogues: []}},
    telemetry: {enabled: false, updateNotification: false},
  };
  writeFileSync(join(folder, 'settings.js'), `module.exports = ${JSON.stringify(settings)}`);
  writeFileSync(join(folder, 'flows.json'), JSON.stringify(flows));
  const bin = join(modules, 'node_modules/node-red/red.js');
  return serve(folder, port, [bin, '--no-telemetry', '-u', folder, '-s', join(folder, 'settings.js')]);
}
