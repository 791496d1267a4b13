// What the worker asks of this document while it watches an action.
import {Failure} from '../../shared/request/failure';
import {Diff} from '../../shared/view/diff';
import {landsOn, obstacle, type Point} from './act/aim';
import {untilTakingInput} from './act/first-paint';
import {takeRewritten} from './act/leaving';
import {currentWriting, stopWriting} from './api-acting';
import {optional} from './api-reading';
import {elementAt, nextFrame, nextTask} from './dom';
import {evenIfDetached, findElement} from './handles';
import {askHooks} from './hooks/channel';
import {observer, runningObserver} from './observer';
import {listChanges, takeLate, withoutPassed} from './watch/changes';
import {FrameWatch} from './watch/frame-watch';
import {howFull} from './watch/fullness';
import {Guard, type Device} from './watch/guard';
import {invalidOnPage, messagesAmong, messagesOnPage} from './watch/messages';
import {describeInvalid} from './watch/validation';

let watch: FrameWatch | undefined;

function running(): FrameWatch {
  if (!watch) throw new Failure('INTERNAL', 'the page is not being watched');
  return watch;
}

export function stopWatching() {
  watch?.stop();
  watch = undefined;
  stopWriting();
}

export interface Arming {
  device: Device;
  /** Missing for a frame that was not aimed at. */
  aim?: {target?: number; point?: Point; mayBeRebuilt: boolean};
}

/** Readies the guard. Returns what is in the way, if the point no longer reaches the target. */
function arm({device, aim}: Arming) {
  running().guard?.disarm();
  if (!aim) {
    running().guard = new Guard(device);
    return undefined;
  }
  const {target, point, mayBeRebuilt} = aim;
  const element = mayBeRebuilt && target ? evenIfDetached(target) : optional(target);
  const hit = point && elementAt(point.x, point.y);
  if (element?.isConnected && hit && !landsOn(element, hit)) return obstacle(element, hit);
  running().expectInput(device);
  running().guard = Guard.on(device, element, mayBeRebuilt);
  return undefined;
}

export const watching = {
  /** Takes the baseline. `meanwhile` is what changed since the last look, which may be the pointer's doing. */
  async begin({target, usesKeys, arming}: {target?: number; usesKeys: boolean; arming?: Arming}) {
    stopWatching();
    await untilTakingInput();
    const meanwhile = new Diff<Element>();
    observer().sync({sweep: 'near', idle: meanwhile});
    watch = new FrameWatch(target ? findElement(target) : undefined, usesKeys);
    return {meanwhile: listChanges(meanwhile), number: watch.number, obstacle: arming && arm(arming)};
  },

  /** Goes on with the watch that a dialog interrupted, if there was one. Returns the action's number. */
  resume() {
    if (watch) return watch.number;
    watch = new FrameWatch(undefined, false);
    observer().sync({idle: watch.diffs.effect});
    return watch.number;
  },

  arm,

  /** With `look`, also finds the changes that made no mutation. */
  async pulse(look: boolean) {
    await nextTask();
    running().guard?.disarm();
    if (look) observer().look(running());
    return running().pulse();
  },

  finish(maxChars?: number) {
    observer().sync({sweep: false});
    const {diffs} = running();
    const writing = currentWriting();
    const readback = writing?.readBack(diffs.effect.changes());
    const findings = {...running().findings(maxChars), readback, rewritten: takeRewritten()};
    // A page that repeats a secret as it is typed has shown every start of it, and those are not masked.
    if (writing?.isSecret) findings.changes = withoutPassed(findings.changes);
    stopWatching();
    return findings;
  },

  stopWatching,
  takeLate: () => runningObserver() && takeLate(),

  /** What earlier actions have done since their replies. */
  afterwards: () => ({
    ...askHooks('afterwards'),
    messages: runningObserver() && messagesAmong(observer().late.changes()),
  }),

  /** What a new document says. */
  messages: () => ({
    messages: messagesOnPage(),
    invalidFields: invalidOnPage().map(({element}) => describeInvalid(element)),
  }),

  /** The same texts, for nobody who waits. */
  async messagesLater() {
    await observer().untilWholeIsDue();
    return runningObserver() ? messagesOnPage().list.map(({text}) => text) : [];
  },

  nextFrames: () =>
    nextFrame()
      .then(nextFrame)
      .then(() => undefined),

  /** How far a new document has come, and the work that its loading has started. */
  async loading() {
    await nextTask();
    const {readyState} = document;
    const refresh = document.querySelector<HTMLMetaElement>('meta[http-equiv=refresh i]')?.content;
    return {readyState, ...howFull(), refresh, work: askHooks('tally')?.work ?? []};
  },

  loaded() {
    askHooks('end');
  },
};
