import {PARTIAL_CODE} from '../../../shared/data/notes';
import {described} from '../../../shared/ledger/activity';
import {clip} from '../../../shared/text';
import {boxInTab} from '../action/aiming';
import type {Handler} from '../request/call';
import {withChromeFacts} from '../view/chrome-tree';
import {pageThroughText, resume} from '../view/cursors';
import {locate, toMatch} from '../view/locate';

export const get: Handler<'get'> = async (call) => {
  const {cursor, max_chars} = call.args;
  if (cursor) return resume(call, cursor, max_chars);
  const located = await locate(call, call.args, 'watching');
  const {frame, handle, field} = located;
  // A flow can find the element again by this, to read it for each row.
  call.facts.element = described(located);
  const details = await withChromeFacts(call, frame, await call.page(frame).details(handle));
  const {x, y, width, height} = await boxInTab(call, frame, details.box);
  const box = {x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height)};
  const {tag, attributes, options, description, error} = details;
  const code = field === 'code' ? await call.page(frame).code(handle) : undefined;
  const {value, text} = code ? {value: code.text, text: ''} : details;
  const facts = {...toMatch(call, {frame, summary: details}), description, error, tag, attributes, options, box};
  // A field has a value and no text, so one budget serves both.
  const isField = !text && (details.secret || value !== '' || /^(input|textarea|select)$/.test(tag));
  const shape = (part: string) =>
    isField ? {...facts, text: '', value: part} : {...facts, text: part, value: clip(value, 300) || undefined};
  return pageThroughText(call, isField ? value : text, max_chars, shape, code?.isWhole === false ? [PARTIAL_CODE] : []);
};
