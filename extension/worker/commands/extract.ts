import {Failure} from '../../../shared/request/failure';
import type {Item} from '../../page/read/records';
import {Watch} from '../action/watch';
import type {Call, Handler} from '../request/call';
import {FILE_CHARS, pageThrough, resume, saveText, subjectOf} from '../view/cursors';
import {ignore} from '../request/deadline';
import {scopeOf} from '../view/locate';
import type {Frame} from '../tab/frames';
import {visibleFrames} from '../view/visible-frames';

interface Collection {
  frame: Frame;
  handle: number;
  pane?: number;
}

const keyOf = ({fields}: Item) => JSON.stringify(fields);

/** The items that were not on show one screen ago. Equal items are told apart by where they lie. */
function newcomers(before: Item[], now: Item[]): Item[] {
  const [earlier, present] = [Map.groupBy(before, keyOf), Map.groupBy(now, keyOf)];
  return now.filter((item) => {
    const twins = earlier.get(keyOf(item));
    const isOnlyOne = twins?.length === 1 && present.get(keyOf(item))?.length === 1;
    return !twins || !(isOnlyOne || twins.some(({top}) => Math.abs(top - item.top) <= item.height / 2));
  });
}

/** Scrolls, and waits for whatever that makes the page load. Returns whether the pane moved. */
async function scrollAndSettle(call: Call, frame: Frame, pane: number, direction: 'top' | 'down'): Promise<boolean> {
  const page = call.page(frame);
  const watch = new Watch(call, false);
  try {
    await watch.takeBaseline(undefined, false);
    const moved = await page.scroll(pane, direction);
    await page.nextFrames();
    await watch.settle();
    return moved;
  } finally {
    call.tab.onRequest = undefined;
    await watch.inEachFrame((_, each) => each.stopWatching()).catch(ignore);
  }
}

async function collectByScrolling(
  call: Call<'extract'>,
  {frame, handle, pane}: Required<Collection>,
  excluded: string[],
): Promise<Item[]> {
  const page = call.page(frame);
  await scrollAndSettle(call, frame, pane, 'top');
  let shown = await page.items(handle, pane);
  const all = [...shown];
  while (all.length < call.args.limit) {
    if (call.deadline.spareMs < Math.min(1000, call.deadline.totalMs / 5)) {
      excluded.push('the rest of the list: time ran out while scrolling; raise timeout_ms');
      break;
    }
    const moved = await scrollAndSettle(call, frame, pane, 'down');
    const now = await page.items(handle, pane);
    const fresh = newcomers(shown, now);
    for (const item of fresh) all.push(item);
    shown = now;
    if (!moved && !fresh.length) break;
  }
  return all;
}

export const extract: Handler<'extract'> = async (call) => {
  const {cursor, max_chars, scroll, limit, file} = call.args;
  if (cursor) return resume(call, cursor, max_chars);
  const {scopes, excluded} = await visibleFrames(call, await scopeOf(call, call.args));
  const found = await Promise.all(
    scopes.map(async ({frame, within}) => ({frame, ...(await call.page(frame).findCollection(within))})),
  );
  const collection = found.find((each): each is typeof each & Collection => !!each.handle);
  if (!collection)
    throw new Failure('NOT_FOUND', 'there is no table or run of repeated items here', {hint: 'Use read or snapshot.'});

  const {frame, handle, pane} = collection;
  const items =
    scroll && pane
      ? await collectByScrolling(call, {frame, handle, pane}, excluded)
      : await call.page(frame).items(handle);
  if (!scroll && collection.isPartial) excluded.push('the rows that are not drawn: use scroll');
  if (items.length > limit || (scroll && items.length === limit)) excluded.push(`any records after the first ${limit}`);
  const mask = (field: [string, string]) => field.map(call.tab.mask);
  const records = items
    .slice(0, limit)
    .map(({fields}) => Object.fromEntries(fields.map(mask)) as Record<string, string>);
  const total = records.length;
  if (file || (max_chars > FILE_CHARS && JSON.stringify(records).length > FILE_CHARS)) {
    const {path} = await saveText('records.json', JSON.stringify(records, null, 1));
    return {records: [], total, path, subject: subjectOf(excluded)};
  }
  return pageThrough(
    call,
    {items: records, noun: 'records', excluded, shape: (part) => ({records: part, total})},
    max_chars,
  );
};
