// The work that an action has left running in one frame, as far as the observer's world can see it.
import {task, type Work} from '../../../shared/action/work';
import type {Change} from '../../../shared/view/diff';
import {nextFrame, nextTask} from '../dom';
import type {Tally} from '../hooks/channel';
import {NewAnimations} from './animations';
import {BusySigns} from './busy';

export interface WorkSurvey {
  work: Work[];
  /** How long it is since the action last changed the document. */
  quietMs: number;
  /** Timers that were set without passing through the hooks. */
  strayTimers: number;
  /** Downloads that the page has asked for. Chrome tells of one only once its server has answered. */
  downloads: number;
  /** Scroll events and the observers of size and position come only with a frame. */
  hasDrawn: boolean;
}

/** A smooth scroll that has made no step for this long has ended, whether or not it says so. */
const SCROLL_GAP_MS = 100;

/** Ids are shared between worlds, so the gap between two counts the timers set in between. */
function timerId(): number {
  const id = setTimeout(() => undefined);
  clearTimeout(id);
  return id;
}

export class OwnWork {
  readonly animations = new NewAnimations();
  downloads = 0;
  mutatedAt?: number;
  /** The first survey comes just after the input. */
  firstSurveyAt?: number;
  private readonly busy: BusySigns;
  private lastTimerId = timerId();
  private timersSet = 0;
  private scrollingUntil = 0;
  private hasDrawn = false;

  constructor(private readonly target: Element | undefined) {
    this.busy = new BusySigns(target);
  }

  hear(record: MutationRecord) {
    this.mutatedAt = performance.now();
    this.animations.lookAround(record.target);
    this.busy.hear(record);
  }

  noteScroll({hasEnded}: {hasEnded: boolean}) {
    this.scrollingUntil = hasEnded ? 0 : performance.now() + SCROLL_GAP_MS;
  }

  survey(changes: Change<Element>[], tally?: Tally): WorkSurvey {
    if (this.firstSurveyAt === undefined) {
      this.firstSurveyAt = performance.now();
      void nextFrame()
        .then(nextTask)
        .then(() => (this.hasDrawn = true));
    }
    const id = timerId();
    this.timersSet += id - this.lastTimerId - 1;
    this.lastTimerId = id;
    const {work: animating, endless} = this.animations.survey(this.target);
    const scrolling = performance.now() < this.scrollingUntil ? [task('scrolling')] : [];
    return {
      work: [...(tally?.work ?? []), ...animating, ...scrolling, ...this.busy.work(changes, endless)],
      quietMs: performance.now() - (this.mutatedAt ?? this.firstSurveyAt),
      strayTimers: Math.max(0, this.timersSet - (tally?.timers ?? 0)),
      downloads: this.downloads,
      // Chrome draws no frames for a frame that is off screen.
      hasDrawn: this.hasDrawn || window !== top,
    };
  }
}
