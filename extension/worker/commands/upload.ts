import {Failure} from '../../../shared/request/failure';
import {quote} from '../../../shared/text';
import type {Action} from '../action/action';
import {holdFileChooser} from '../action/file-chooser';
import {defineAction} from '../action/pipeline';
import {abortable} from '../request/deadline';
import {askHost} from '../request/host';
import {inWords, locate, type Located} from '../view/locate';
import {onElement, worldOf} from '../tab/world';
import {dropOn, giveToInput, type LocalFile} from './give-files';

const CHOOSER_MS = 3000;
const EMPTIED = '~ the page then emptied the input: it has taken the files, or refused them';

/** Clicks the button, and returns the input whose chooser that opened, if one did. */
async function inputBehind(action: Action, button: Located): Promise<Located | undefined> {
  const {call} = action;
  const {tab, signal} = call;
  holdFileChooser(action, button);
  const {point} = await action.pointAt(button);
  await call.page(button.frame).expectPicker();
  action.cleanUps.push(() => call.page(button.frame).stopExpectingFiles());
  await action.input.click(point);
  await tab.until(
    () => tab.happenings.fileChooser ?? tab.obstacle(),
    Math.min(CHOOSER_MS, call.deadline.spareMs),
    signal,
  );
  const {frameId = '', backendNodeId} = tab.happenings.fileChooser ?? {};
  const frame = tab.frames.byId.get(frameId);
  if (!frame || !backendNodeId || call.originOf(frame) !== call.originOf(button.frame)) return undefined;
  return {
    ...button,
    frame,
    handle: await onElement(tab, await worldOf(tab, frame, signal), backendNodeId, 'handleOf', [], signal),
  };
}

async function fillInput(action: Action, input: Located, files: LocalFile[]) {
  const page = action.call.page(input.frame);
  if (files.length > 1 && !(await page.takesSeveralFiles(input.handle))) {
    throw new Failure('NOT_ACTIONABLE', 'this input takes one file', {hint: 'Upload them one at a time.'});
  }
  await action.begin(input);
  await page.expectFiles(input.handle);
  await giveToInput(action, input, files);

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
}

export const upload = defineAction<'upload'>({
  subject: (call) => locate(call, call.args, 'files'),
  level: () => 'process',
  async perform({action, element, args, call}) {
    const files = await abortable(askHost('inspectFiles', args.files, call.agent.name), call.signal);
    if (element.inputType === 'file') return fillInput(action, element, files);

    // What invites a click is clicked first, because a page may swallow every drop to keep the browser from opening it.
    const look = await call.page(element.frame).lookOf(element.handle);
    const drop = async () => {
      const isDropped = await dropOn(action, element, files);
      // Only what the page then does shows that it has the files.
      const changes = files.map(({name}) => `file ${quote(name)} dropped`);
      if (isDropped) action.contribute({seen: {delivered: true}, report: {changes}});
      return isDropped;
    };
    if (look === 'plain' && (await drop())) return;
    const input = await inputBehind(action, element);
    if (input) return fillInput(action, input, files);
    if (look === 'clickable' && (await drop())) return;
    throw new Failure('NOT_ACTIONABLE', `${inWords(element)} was clicked, and opened no file input`, {
      hint: 'Take a snapshot to see what the click did, then aim at the file input, its own button or a drop zone.',
    });
  },
});
