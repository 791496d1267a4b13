// The browser profiles that have ever connected. Each is a file, called by the profile's name and holding
// its id, so the file system keeps names apart even when two hosts start at once.
import {existsSync, linkSync, readdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {Failure} from '../shared/request/failure';
import {clip, fold, quote} from '../shared/text';
import {codeOf, removeFile, rename} from './files';
import {homeFolder, privateFolder} from './paths';
import {readStored, storedText} from './stored';

export interface Profile {
  name: string;
  id: string;
}

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,39}$/u;
const folder = () => join(homeFolder(), 'profiles');

export function knownProfiles(): Profile[] {
  const names = existsSync(folder()) ? readdirSync(folder()).filter((name) => NAME.test(name)) : [];
  const remedy = 'Delete it and restart the browser. The profile gets a new name.';
  const read = (name: string) => readStored<Profile>(join(folder(), name), ({id}) => typeof id === 'string', remedy);
  return names.map((name) => ({name, id: read(name).id}));
}

export const profileNamed = (name: string) => knownProfiles().find((profile) => fold(profile.name) === fold(name));

export function unknownProfile(name: string): Failure {
  const names = knownProfiles().map((profile) => profile.name);
  return new Failure('NOT_FOUND', `there is no profile ${quote(clip(name, 60))}`, {
    hint: names.length ? `The profiles are: ${names.join(', ')}.` : 'None has connected yet. Run `tabwitness doctor`.',
  });
}

export function registerProfile(id: string) {
  if (knownProfiles().some((profile) => profile.id === id)) return;
  // A link appears whole or not at all, and never replaces a file.
  const draft = join(privateFolder(folder()), `.${id}`);
  writeFileSync(draft, storedText({id}));
  for (let number = 1; existsSync(draft); number++) {
    try {
      linkSync(draft, join(folder(), number === 1 ? 'default' : `profile-${number}`));
      removeFile(draft);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
}

export function checkProfileName(name: string) {
  if (NAME.test(name)) return;
  throw new Failure('PROTOCOL', `${quote(clip(name, 60))} cannot name a profile`, {
    hint: 'Use up to 40 letters, digits, hyphens and underscores.',
  });
}

export function renameProfile(from: string, to: string) {
  const profile = profileNamed(from);
  if (!profile) throw unknownProfile(from);
  checkProfileName(to);
  if ((profileNamed(to) ?? profile).id !== profile.id)
    throw new Failure('PROTOCOL', `another profile is called ${quote(to)}`, {hint: 'Rename that one first.'});
  rename(join(folder(), profile.name), join(folder(), to));
}
