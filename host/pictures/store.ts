// The small pictures of the page at writes and problems. Each is named by the id of its call's record.
import {existsSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import type {PictureServices} from '../../shared/secrets/services';
import {z} from '../../shared/zod';
import {removeFile} from '../files';
import {inLedger} from '../ledger/folder';
import {privateFolder} from '../paths';
import {storedFile} from '../stored-file';
import {filesIn, picturesFolder} from './saved-files';

const MOST_BYTES = 50_000_000;
/** Listing the folder takes a while, so room is made for many pictures at a time. */
const ROOM_BYTES = 1_000_000;
let roomLeft = 0;

const settings = () => storedFile(inLedger('pictures.json'), z.object({on: z.boolean()}));
const arePicturesOn = () => settings().read()?.on ?? true;
/** An id comes from the ledger, which is a file that anyone may have edited. */
const pathOf = (id: string) => join(picturesFolder(), `${encodeURIComponent(id)}.jpg`);
const sizeOf = (files: {bytes: number}[]) => files.reduce((sum, {bytes}) => sum + bytes, 0);

function makeRoom() {
  const files = filesIn(picturesFolder());
  let excess = sizeOf(files) + ROOM_BYTES - MOST_BYTES;
  for (const {path, bytes} of files) {
    if (excess <= 0) break;
    removeFile(path);
    excess -= bytes;
  }
  roomLeft = ROOM_BYTES;
}

export const hasPicture = (id: string) => existsSync(pathOf(id));

/** As a data address. */
export const pictureOf = (id: string) =>
  hasPicture(id) ? `data:image/jpeg;base64,${readFileSync(pathOf(id), 'base64')}` : null;

export const pictureServices: PictureServices = {
  savePicture({id, content}) {
    const data = Buffer.from(content, 'base64');
    if (data.length > roomLeft) makeRoom();
    roomLeft -= data.length;
    privateFolder(picturesFolder());
    writeFileSync(pathOf(id), data, {mode: 0o600});
    return null;
  },
  pictureOf,
  arePicturesOn,
  describePictures: () => ({on: arePicturesOn(), bytes: sizeOf(filesIn(picturesFolder())), most_bytes: MOST_BYTES}),
  setPicturesOn(on) {
    settings().write({on});
    return null;
  },
};
