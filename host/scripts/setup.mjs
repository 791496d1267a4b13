// Takes a fresh clone to a built package with a browser to run it in.
import {execFileSync, spawnSync} from 'node:child_process';
import {statSync} from 'node:fs';

const run = (command, ...args) => execFileSync(command, args, {stdio: 'inherit', shell: process.platform === 'win32'});
const modified = (path) => statSync(path, {throwIfNoEntry: false})?.mtimeMs ?? 0;
const succeeds = (command, ...args) => spawnSync(command, args, {stdio: 'ignore'}).status === 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.log('Installing dependencies…');
  run('npm', 'ci', '--ignore-scripts', '--loglevel=error');
}
console.log('Building…');
run('npm', 'run', '--silent', 'build');

/** Installs a Debian package where that needs no password, and otherwise names it. */
function install(what, debianPackages, otherwise) {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  if (!succeeds(...asRoot, 'apt-get', '--version')) {
    console.error(`${what} was not found. ${otherwise}`);
    process.exit(1);
  }
  console.log(`${what} was not found: installing Debian's ${debianPackages.join(' and ')} with apt-get…`);
  const apt = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  run(...apt, 'update');
  run(...apt, 'install', '-y', ...debianPackages);
}

const {runnerImport} = await import('vite');
const {module: browsers} = await runnerImport('./host/launch/find-browser.ts');
if (!browsers.findBrowser()) install('A browser', ['chromium'], 'Install Chrome, Chromium, Edge or Brave.');

if (process.argv.includes('--headed') && process.platform === 'linux') {
  const packageOf = {Xvfb: 'xvfb', openbox: 'openbox', xdotool: 'xdotool', xprop: 'x11-utils', openssl: 'openssl'};
  const missing = Object.keys(packageOf).filter((program) => !succeeds('which', program));
  const packages = missing.map((program) => packageOf[program]);
  if (missing.length) install(`What the headed tests use (${missing.join(', ')})`, packages, 'Install it.');
}
