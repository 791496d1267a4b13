// Outputs that are too large for a reply.
import {randomBytes} from 'node:crypto';
import {writeFileSync} from 'node:fs';
import {basename, join} from 'node:path';
import type {HostServices} from '../../shared/request/wire';
import {homeFolder, privateFolder} from '../paths';

export const saveFile: HostServices['saveFile'] = ({name, content, encoding}) => {
  const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const folder = privateFolder(join(homeFolder(), 'files'));
  const path = join(folder, `${stamp}-${randomBytes(3).toString('hex')}-${basename(name)}`);
  const data = Buffer.from(content, encoding);
  writeFileSync(path, data, {mode: 0o600, flag: 'wx'});
  return {path, bytes: data.length};
};
