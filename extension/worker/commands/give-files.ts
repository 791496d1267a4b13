// Gets local files to a page: by their paths if Chrome allows that, and otherwise as bytes.
import mime from 'mime/lite';
import {messageOf} from '../../../shared/request/failure';
import type {HostServices} from '../../../shared/request/wire';
import type {Action} from '../action/action';
import type {Call} from '../request/call';
import {abortable} from '../request/deadline';
import {askHost} from '../request/host';
import {worldOf} from '../tab/world';
import type {Located} from '../view/locate';

export type LocalFile = Awaited<ReturnType<HostServices['inspectFiles']>>[number];

const PIECE_BYTES = 3 * 1024 * 1024;

/** Chrome lets an extension give paths only with "Allow access to file URLs" on. Returns whether `send` got through. */
async function withPaths(files: LocalFile[], send: (paths: string[]) => Promise<void>): Promise<boolean> {
  if (!(await chrome.extension.isAllowedFileSchemeAccess())) return false;
  try {
    await send(files.map(({path}) => path));
    return true;
  } catch (error) {
    if (/Not allowed/.test(messageOf(error))) return false;
    throw error;
  }
}

async function stageBytes(call: Call, {frame}: Located, files: LocalFile[]) {
  const page = call.page(frame);
  await page.dropStaged();
  for (const {path, name, bytes, modified} of files) {
    for (let from = 0; from < bytes; from += PIECE_BYTES) {
      const piece = askHost('readFile', {path, from, bytes: PIECE_BYTES}, call.agent.name);
      await page.stagePiece(await abortable(piece, call.signal));
    }
    await page.stageFile(name, mime.getType(name) ?? '', modified);
  }
}

export async function giveToInput(action: Action, input: Located, files: LocalFile[]) {
  const {call} = action;
  const isGiven = await withPaths(files, async (paths) => {
    const {uniqueId: uniqueContextId, sessionId} = await worldOf(call.tab, input.frame, call.signal);
    const found = {expression: `tabwitness.element(${input.handle})`, uniqueContextId};
    const {result} = await call.tab.session.send('Runtime.evaluate', found, {sessionId, signal: call.signal});
    await action.input.send('DOM.setFileInputFiles', {objectId: result.objectId, files: paths}, sessionId);
  });
  if (isGiven) return;
  await stageBytes(call, input, files);
  await action.writeIn(input).giveStaged(input.handle);
}

/** Drags the files over the element, and lets go only if the page says that it takes them. Returns whether it did. */
export async function dropOn(action: Action, zone: Located, files: LocalFile[]): Promise<boolean> {
  const {call, input} = action;
  const page = call.page(zone.frame);
  const {point, local} = await action.aim(zone, {anywhere: true});
  await action.begin(zone);
  await page.expectDrop();
  action.cleanUps.push(() => page.stopExpectingFiles());

  const data = {items: [], files: files.map(({path}) => path), dragOperationsMask: 1};
  const byPath = await withPaths(files, () =>
    input.send('Input.dispatchDragEvent', {type: 'dragEnter', ...point, data}),
  );
  if (!byPath) await stageBytes(call, zone, files);
  const send = (type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel') =>
    byPath
      ? input.send('Input.dispatchDragEvent', {type, ...point, data})
      : action.writeIn(zone).dragStaged(type, local);
  if (!byPath) await send('dragEnter');
  await send('dragOver');
  // Many pages lay the real drop zone over the rest once a drag has come in.
  await page.nextFrames();
  await send('dragOver');
  await send('dragOver');
  await page.nextFrames();

  const isTaken = await page.takesDrop();
  await send(isTaken ? 'drop' : 'dragCancel');
  await page.nextFrames();
  return isTaken;
}
