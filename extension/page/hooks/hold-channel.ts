// The events by which the hooks and the relay, each in its own world, speak of held writes.
import {holdEvent, type HoldEvents} from '../../../shared/consent/holding';
import {channel} from './channel';
import {CustomEvent} from './natives';

/** Returns whether a listener cancelled the event. */
export const tell = <Name extends keyof HoldEvents>(name: Name, detail: HoldEvents[Name]) =>
  !channel.dispatchEvent(new CustomEvent(holdEvent(name), {detail, cancelable: true}));

export function listen<Name extends keyof HoldEvents>(
  name: Name,
  hear: (detail: HoldEvents[Name], event: Event) => void,
  signal?: AbortSignal,
) {
  const listener = (event: Event) => hear((event as CustomEvent<HoldEvents[Name]>).detail, event);
  channel.addEventListener(holdEvent(name), listener, {signal});
}
