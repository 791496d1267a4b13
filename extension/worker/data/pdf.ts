import {Failure} from '../../../shared/request/failure';
import libraryFile from '../../page/data/pdf-library.ts?file';
import type {Call} from '../request/call';
import {abortable} from '../request/deadline';
import type {Frame} from '../tab/frames';
import {reserveMs} from './time';

export async function readPdf(call: Call, frame: Frame) {
  const {tab, signal, deadline} = call;
  const {method = 'GET'} = tab.requests.ofDocument(frame.loaderId) ?? {};
  if (method !== 'GET') {
    throw new Failure('NOT_ACTIONABLE', 'the PDF is the answer to a form, which is never sent again', {
      hint: 'Use screenshot.',
    });
  }
  const target = {tabId: tab.id, allFrames: !!frame.parentId};
  await abortable(chrome.scripting.executeScript({target, injectImmediately: true, files: [libraryFile]}), signal);
  return call.page(frame).pdfText(Math.max(1, Math.floor(deadline.spareMs - reserveMs(call))));
}
