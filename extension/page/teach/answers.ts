// Watches what the page says after each of a person's steps.
import {pageAnswer} from '../../../shared/flows/answer';
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import {Diff} from '../../../shared/view/diff';
import {formatViewLine, type ViewLine} from '../../../shared/view/outline';
import {observer} from '../observer';
import {startReading} from '../read/outline';
import {continueReading} from '../read/readings';
import {listChanges} from '../watch/changes';
import {tell} from './tell';

const LOOK_EVERY_MS = 150;
const WATCH_MS = 30_000;
/** A page goes on drawing for a while after it has loaded. */
const PAGE_LOOKS_MS = [0, 700];

const print = (line: ViewLine) => formatViewLine(line, () => '');

let look: (() => void) | undefined;
let timers: ReturnType<typeof setTimeout>[] = [];

/** Takes a last look. Whatever changes after this is not the earlier step's doing. */
export function stopWatching() {
  look?.();
  look = undefined;
  for (const timer of timers) clearTimeout(timer);
  timers = [];
}

/** The mirror must be current, since it is the baseline. */
export function watchChanges() {
  const diff = new Diff<Element>();
  let told = '';
  look = () => {
    // With no sweep, what only follows the pointer is not taken for an answer.
    observer().sync({sweep: false, idle: diff});
    const lines = listChanges(diff).listed.map(print);
    if (lines.join() !== told) tell({kind: 'changes', lines});
    told = lines.join();
  };
  timers = [setInterval(look, LOOK_EVERY_MS), setTimeout(stopWatching, WATCH_MS)];
}

function tellPageAnswer() {
  const {lines} = continueReading(
    startReading(undefined, {chars: DEFAULT_MAX_CHARS, isBrief: true}),
    DEFAULT_MAX_CHARS,
  );
  tell({kind: 'page_answer', answer: pageAnswer(lines.map(print))});
}

export function watchNewPage() {
  timers.push(...PAGE_LOOKS_MS.map((ms) => setTimeout(tellPageAnswer, ms)));
}
