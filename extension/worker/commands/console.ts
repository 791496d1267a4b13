import {maskBody} from '../../../shared/secrets';
import {fold} from '../../../shared/text';
import type {Call, Handler} from '../request/call';
import {canRead, recordRead} from '../consent/reading';
import {ignore} from '../request/deadline';
import {pageThrough, resume} from '../view/cursors';
import {visibleFrames} from '../view/visible-frames';

const LEVELS = ['log', 'warning', 'error'];

/** A log can repeat what a secret field holds, so the fields are read first. A page that cannot be asked keeps its log. */
export async function learnSecrets(call: Call) {
  await call.attach();
  await call.authorize({level: 'none', origin: call.originOf(call.tab.main)});
  if (call.tab.obstacle() || call.tab.main.failed || call.tab.main.stuck) return;
  const {scopes = []} = (await visibleFrames(call).catch(ignore)) ?? {};
  await Promise.allSettled(scopes.map(({frame}) => call.page(frame).frames()));
}

export const consoleMessages: Handler<'console'> = async (call) => {
  const {cursor, max_chars, level: least, filter = ''} = call.args;
  if (cursor) return resume(call, cursor, max_chars);
  await learnSecrets(call);
  const readable = call.tab.console.all.filter(
    ({level, origin}) => LEVELS.indexOf(level) >= LEVELS.indexOf(least) && canRead(call.agent, origin),
  );
  for (const {origin} of readable) recordRead(call.agent, origin);
  const items = readable
    .map(({level, text, source}) => ({level, text: maskBody(call.tab.mask(text)), source}))
    .filter(({text}) => fold(text).includes(fold(filter)));
  // The latest come first when they do not all fit, and each part reads in order.
  return pageThrough(
    call,
    {items: items.reverse(), noun: 'earlier messages', shape: (part) => ({messages: part.reverse()})},
    max_chars,
  );
};
