import {readFileSync} from 'node:fs';
import {reference} from '../../host/agent/reference';

const read = (path) => readFileSync(path, 'utf8');

test('docs/commands.md is current; if not, `npm run docs` writes it', () => {
  expect(read('docs/commands.md')).toBe(reference());
});

test('docs/permissions.md explains exactly the permissions that the manifest asks for', () => {
  const {permissions, host_permissions} = JSON.parse(read('manifest.json'));
  const firstColumn = read('docs/permissions.md')
    .match(/^\| `[^|]*/gm)
    .join('');

  expect(firstColumn.match(/(?<=`)[^`\s,|]+(?=`)/g).sort()).toEqual([...permissions, ...host_permissions].sort());
});

test('the package and the extension have one version', () => {
  expect(JSON.parse(read('manifest.json')).version).toBe(JSON.parse(read('package.json')).version);
});
