import {existsSync, readdirSync, utimesSync} from 'node:fs';
import {join} from 'node:path';
import {applyRetention, clearLedger, setRetention} from '../../host/ledger/retention';
import {saveFile} from '../../host/native/files';
import {picturesFolder} from '../../host/pictures/saved-files';
import {hasPicture, pictureOf, pictureServices} from '../../host/pictures/store';
import {useHome} from '../support/home';

useHome();
const {savePicture, describePictures, setPicturesOn, arePicturesOn} = pictureServices;
const screenshot = () => saveFile({name: 'screenshot.png', content: 'x', encoding: 'utf8'}).path;

function age(path, days) {
  const then = new Date(Date.now() - days * 86_400_000);
  utimesSync(path, then, then);
}

test('retention removes old pictures and saved files, and clearing removes the rest', async () => {
  const [oldFile, newFile] = [screenshot(), screenshot()];
  for (const id of ['old', 'new']) savePicture({id, content: 'AAAA'});
  for (const path of [oldFile, join(picturesFolder(), 'old.jpg')]) age(path, 10);
  const kept = () => [existsSync(oldFile), hasPicture('old'), existsSync(newFile), hasPicture('new')];

  await applyRetention();
  expect(kept()).toEqual([true, true, true, true]);
  await setRetention(7);
  expect(kept()).toEqual([false, false, true, true]);
  await clearLedger();
  expect(kept()).toEqual([false, false, false, false]);
});

test('the oldest pictures go to keep all of them under the cap', () => {
  const content = Buffer.alloc(900_000).toString('base64');
  for (let number = 0; number < 60; number++) {
    savePicture({id: `p${number}`, content});
    age(join(picturesFolder(), `p${number}.jpg`), 60 - number);
  }

  const {bytes, most_bytes} = describePictures(null);
  expect(bytes).toBeLessThanOrEqual(most_bytes);
  expect([hasPicture('p4'), hasPicture('p10'), hasPicture('p59')]).toEqual([false, true, true]);
});

test('an id cannot lead out of the folder', () => {
  savePicture({id: '../out', content: 'AAAA'});

  expect(readdirSync(picturesFolder())).toEqual(['..%2Fout.jpg']);
  expect([pictureOf('../out'), pictureOf('other')]).toEqual(['data:image/jpeg;base64,AAAA', null]);
});

test('pictures are on until they are turned off', () => {
  expect(arePicturesOn(null)).toBe(true);
  setPicturesOn(false);
  expect(arePicturesOn(null)).toBe(false);
});
