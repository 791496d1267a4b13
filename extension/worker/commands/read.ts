import {messageOf} from '../../../shared/request/failure';
import {clip} from '../../../shared/text';
import {readPdf} from '../data/pdf';
import type {Call, Handler} from '../request/call';
import {FILE_CHARS, pageThroughText, resume, saveText, subjectOf} from '../view/cursors';
import {scopeOf} from '../view/locate';
import {visibleFrames, type Scope} from '../view/visible-frames';

async function readScope(call: Call, {frame, within}: Scope): Promise<{text: string; leftOut: string[]}> {
  if (!frame.isPdf) return call.page(frame).markdown(within, !frame.parentId);
  return readPdf(call, frame).catch((error: unknown) => {
    if (!frame.parentId || call.signal.aborted) throw error;
    return {text: '', leftOut: [`a frame: ${messageOf(error)}`]};
  });
}

export const read: Handler<'read'> = async (call) => {
  const {cursor, max_chars, file} = call.args;
  if (cursor) return resume(call, cursor, max_chars);
  const {scopes, excluded} = await visibleFrames(call, await scopeOf(call, call.args));
  const parts = await Promise.all(scopes.map((scope) => readScope(call, scope)));
  const withFrames = (text = ''): string =>
    text.replace(/\0(\w+)/g, (_, id) => withFrames(parts[scopes.findIndex(({frame}) => frame.id === id)]?.text));

  const text = withFrames(parts[0]?.text).trim();
  const unread = excluded.filter((note) => !note.startsWith('a PDF'));
  const leftOut = [...new Set([...parts.flatMap((part) => part.leftOut), ...unread])];
  const {url, title} = await call.page(call.tab.main).identify();
  const page = {url: clip(url, 2000), title: clip(title, 200)};
  if (file || Math.min(text.length, max_chars) > FILE_CHARS) {
    const {path} = await saveText('page.md', call.tab.mask(text));
    return {...page, text: '', path, subject: subjectOf(leftOut)};
  }
  return pageThroughText(call, text, max_chars, (part) => ({...page, text: part}), leftOut);
};
