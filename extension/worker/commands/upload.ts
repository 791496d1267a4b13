import mime from 'mime/lite';
import {Failure, messageOf} from '../../../shared/request/failure';
import {quote} from '../../../shared/text';
import type {HostServices} from '../../../shared/request/wire';
import type {Action} from '../action/action';
import {holdFileChooser} from '../action/file-chooser';
import {defineAction} from '../action/pipeline';
import {abortable} from '../request/deadline';
import {askHost} from '../request/host';
import {inWords, locate, type Located} from '../view/locate';
import {onElement, worldOf} from '../tab/world';

type File = ReturnType<HostServices['inspectFiles']>[number];

const CHOOSER_MS = 3000;
const EMPTIED = '~ the page then emptied the input: it has taken the files, or refused them';
const PIECE_BYTES = 3 * 1024 * 1024;

/** Clicks the button, and returns the input whose chooser that opened. */
async function inputBehind(action: Action, button: Located): Promise<Located> {
  const {call} = action;
  const {tab, signal} = call;
  holdFileChooser(action, button);
  await action.input.click((await action.pointAt(button)).point);
  await tab.until(
    () => tab.happenings.fileChooser ?? tab.obstacle(),
    Math.min(CHOOSER_MS, call.deadline.spareMs),
    signal,
  );
  const {frameId = '', backendNodeId} = tab.happenings.fileChooser ?? {};
  const frame = tab.frames.byId.get(frameId);
  if (!frame || !backendNodeId || call.originOf(frame) !== call.originOf(button.frame)) {
    throw new Failure('NOT_ACTIONABLE', `${inWords(button)} was clicked, and opened no file input`, {
      hint: 'Take a snapshot to see what the click did, then aim at the file input or its own button.',
    });
  }
  return {
    ...button,
    frame,
    handle: await onElement(tab, await worldOf(tab, frame, signal), backendNodeId, 'handleOf', [], signal),
  };
}

/** Chrome lets an extension give paths only with "Allow access to file URLs" on. Returns whether it did. */
async function givePaths({call, input}: Action, {frame, handle}: Located, files: File[]): Promise<boolean> {
  if (!(await chrome.extension.isAllowedFileSchemeAccess())) return false;
  const {uniqueId: uniqueContextId, sessionId} = await worldOf(call.tab, frame, call.signal);
  const found = {expression: `tabwitness.element(${handle})`, uniqueContextId};
  const {result} = await call.tab.session.send('Runtime.evaluate', found, {sessionId, signal: call.signal});
  try {
    await input.send(
      'DOM.setFileInputFiles',
      {objectId: result.objectId, files: files.map(({path}) => path)},
      sessionId,
    );
    return true;
  } catch (error) {
    if (/Not allowed/.test(messageOf(error))) return false;
    throw error;
  }
}

async function giveBytes(action: Action, input: Located, files: File[]) {
  const {call} = action;
  const page = call.page(input.frame);
  await page.dropStaged();
  for (const {path, name, bytes, modified} of files) {
    for (let from = 0; from < bytes; from += PIECE_BYTES) {
      await page.stagePiece(await abortable(askHost('readFile', {path, from, bytes: PIECE_BYTES}), call.signal));
    }
    await page.stageFile(name, mime.getType(name) ?? '', modified);
  }
  await action.writeIn(input).giveStaged(input.handle);
}

export const upload = defineAction<'upload'>({
  subject: (call) => locate(call, call.args, 'files'),
  level: () => 'process',
  async perform({action, element, args, call}) {
    const files = await abortable(askHost('inspectFiles', args.files), call.signal);
    const input = element.inputType === 'file' ? element : await inputBehind(action, element);
    const page = call.page(input.frame);
    if (files.length > 1 && !(await page.takesSeveralFiles(input.handle))) {
      throw new Failure('NOT_ACTIONABLE', 'this input takes one file', {hint: 'Upload them one at a time.'});
    }
    await action.begin(input);
    await page.expectFiles(input.handle);
    if (!(await givePaths(action, input, files))) await giveBytes(action, input, files);

    action.afterSettling = async () => {
      // Pages often empty the input once they have the files, so what counts is what it held when it said so.
      const expected = files.map(({name}) => name);
      const {received: actual, isEmptied} = await page.filesReceived();
      const isKept =
        expected.map((name) => name.normalize()).join('/') === actual.map((name) => name.normalize()).join('/');
      const changes = actual.map((name) => `+ file ${quote(name)}`);
      action.contribute(
        isKept
          ? {seen: {signs: ['value_kept']}, report: {changes: isEmptied ? [...changes, EMPTIED] : changes}}
          : {seen: {notKept: 'value_reverted'}, report: {expected, actual}},
      );
    };
  },
});
