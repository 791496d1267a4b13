// Where an action would take the tab, when that is another site. It is judged before anything is sent.
import {isSite} from '../../../shared/consent/policy';
import type {Call} from '../request/call';
import type {Located} from '../view/locate';

export interface Destination {
  origin: string;
  method: string;
  url: string;
  writes: boolean;
}

function targetOf({command, args}: Call, {href, submits}: Located) {
  const {keys = '', button} = args as {keys?: string; button?: string};
  const isClick = command === 'click' && button !== 'right';
  const isEnter = command === 'press' && /\b(enter|return)\b/i.test(keys);
  const isSpace = command === 'press' && /\bspace\b/i.test(keys);
  if (submits && (isEnter || (submits.isButton && (isClick || isSpace)))) return submits;
  return href && (isClick || isEnter) ? {method: 'GET', url: href, writes: false} : undefined;
}

export function destinationOf(call: Call, element?: Located): Destination | undefined {
  const target = element && targetOf(call, element);
  if (!element || !target || !isSite(target.url)) return undefined;
  const {origin} = new URL(target.url);
  return origin === call.originOf(element.frame) ? undefined : {...target, origin};
}
