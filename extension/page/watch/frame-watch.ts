// What one frame sees of one action.
import {Diff, type Change} from '../../../shared/view/diff';
import {formatLine} from '../../../shared/view/outline';
import type {Sign} from '../../../shared/action/record';
import {task, type Work} from '../../../shared/action/work';
import {emptiedFields} from '../act/fields';
import {Describer, rowOf, type ElementSummary, type Shown} from '../describe';
import {focusedElement, isOnScreen, matches, nextFrame, nextTask} from '../dom';
import {askHooks, isAffirmed, RESTLESS, type Attribution, type Tally} from '../hooks/channel';
import {observer, type Credit, type Listener} from '../observer';
import {CONTROLS} from '../view/roles';
import type {Drift} from '../view/sweep';
import {collect} from '../view/tree';
import {NewAnimations} from './animations';
import {listChanges, MOST_CHANGES, takeLate, type ChangeList} from './changes';
import {placeOf} from './churn';
import {FocusChanges} from './focus';
import type {Guard} from './guard';
import {StyleChanges} from './styles';

export interface Pulse {
  work: Work[];
  changed: boolean;
  /** Timers that were set without passing through the hooks. */
  strayTimers: number;
  attribution?: Attribution;
  /** Downloads that the page has asked for. Chrome tells of one only once its server has answered. */
  downloads: number;
  /** Scroll events and the observers of size and position come only with a frame. */
  hasDrawn: boolean;
}

export interface Findings {
  changes: ChangeList;
  unattributed: ChangeList;
  late: ChangeList;
  signs: Sign[];
  notes: string[];
  blindSpots: string[];
  churn: boolean;
  /** The page rewrote its address by itself, as a player does with its position. */
  isAddressRestless: boolean;
  delivered: boolean;
  blocker?: ElementSummary;
  attribution?: Attribution;
  /** Refs in the row that was acted on, whose changes the agent has now been told. */
  reshown: Shown[];
}

const UNSEEN_TRACES = {
  look: 'styles and states that a script keeps outside the document',
  address: "the tab's history",
  clipboard: 'the clipboard, which the page wrote to',
  worker: 'a worker',
  frame: 'a frame that the page reached into',
  media: 'sound or video',
  storage: "the site's storage, which the page wrote to",
  connection: 'a connection that the page opened',
  broadcast: 'a message to other tabs or peers',
  browser: "the browser's own windows and prompts",
};

/** A smooth scroll that has made no step for this long has ended, whether or not it says so. */
const SCROLL_GAP_MS = 100;

/** Ids are shared between worlds, so the gap between two counts the timers set in between. */
function timerId(): number {
  const id = setTimeout(() => undefined);
  clearTimeout(id);
  return id;
}

export class FrameWatch implements Listener {
  readonly diffs = {effect: new Diff<Element>(), unattributed: new Diff<Element>()};
  guard?: Guard;
  private readonly over = new AbortController();
  private readonly styles: StyleChanges;
  private readonly focus: FocusChanges;
  private readonly titleBefore = document.title;
  private readonly invalid = new Set<HTMLInputElement>();
  private readonly animations = new NewAnimations();
  private lastTimerId = timerId();
  private timersSet = 0;
  private downloads = 0;
  private scrollingUntil = 0;
  private drawing?: Promise<unknown>;
  private readonly seen = {
    scroll: false,
    submit: false,
    frame: false,
    otherProgram: false,
    hiddenChange: false,
    churn: false,
    ownMutation: false,
  };

  constructor(
    private readonly target: Element | undefined,
    usesKeys: boolean,
  ) {
    this.styles = new StyleChanges(target);
    this.focus = new FocusChanges(target, usesKeys);
    askHooks('begin');
    observer().listener = this;

    const options = {capture: true, passive: true, signal: this.over.signal};
    for (const root of new Set([document, target?.getRootNode() ?? document])) {
      root.addEventListener('invalid', (event) => this.invalid.add(event.target as HTMLInputElement), options);
      root.addEventListener('submit', () => (this.seen.submit = true), options);
      root.addEventListener('scroll', (event) => this.hearScroll(event.target as Node), options);
      root.addEventListener('scrollend', () => (this.scrollingUntil = 0), options);
      root.addEventListener('change', (event) => this.hearChange(event.target as Element), options);
    }
    navigation.addEventListener('navigate', (event) => this.hearNavigation(event), options);
  }

  hear(record: MutationRecord, credit: Credit, isDrawn: boolean) {
    if (credit === 'churn' && isDrawn && record.type !== 'attributes') {
      this.seen.churn ||= !!this.target && placeOf(record).contains(this.target);
    }
    if (credit !== 'effect') return;
    this.seen.ownMutation = true;
    this.seen.hiddenChange ||= !isDrawn;
    this.styles.hear(record, isDrawn);
    this.animations.lookAround(record.target);
  }

  creditSilent({node: {element}, kind}: Drift): Credit {
    if (kind !== 'value') {
      const blinks = element.getAnimations().some(({effect}) => effect?.getComputedTiming().iterations === Infinity);
      return blinks ? 'churn' : 'effect';
    }
    const tally = askHooks('tally');
    const onlyThePageSetValues = tally?.foreignTraces.includes('value') && !tally.traces.includes('value');
    return onlyThePageSetValues && element !== this.target && element !== focusedElement() ? 'unattributed' : 'effect';
  }

  pulse(): Pulse {
    const tally = askHooks('tally');
    this.drawing ??= nextFrame()
      .then(nextTask)
      .then(() => (this.seen.frame = true));
    const id = timerId();
    this.timersSet += id - this.lastTimerId - 1;
    this.lastTimerId = id;
    const scrolling = performance.now() < this.scrollingUntil ? [task('scrolling')] : [];
    return {
      work: [...(tally?.work ?? []), ...this.animations.work(this.target), ...scrolling],
      changed: this.diffs.effect.changes().length > 0,
      strayTimers: Math.max(0, this.timersSet - (tally?.timers ?? 0)),
      attribution: tally?.attribution,
      downloads: this.downloads,
      // Chrome draws no frames for a frame that is off screen.
      hasDrawn: this.seen.frame || window !== top,
    };
  }

  stop() {
    this.over.abort();
    this.guard?.disarm();
    observer().listener = undefined;
    askHooks('end');
  }

  findings(maxChars?: number): Findings {
    const {traces = [], foreignTraces = [], attribution} = askHooks('tally') ?? {};
    const changes = this.diffs.effect.changes();
    const describer = new Describer();
    const notes: string[] = [];
    const signs: Sign[] = [];
    const sign = (name: Sign, holds: unknown) => holds && signs.push(name);

    if (document.title !== this.titleBefore && changes.length === 0 && this.seen.ownMutation) {
      notes.push(`~ ${formatLine({role: 'title', name: document.title})}`);
    }
    sign('tree_delta', notes.length || changes.some(({kind}) => kind !== 'moved'));
    sign('nodes_moved', changes.length);
    sign('validation_failed', this.failedValidation(changes, describer, notes));
    sign('values_lost', emptiedFields(changes, this.target).length);
    sign('request_sent', traces.includes('socket_send'));
    sign('scrolled', this.seen.scroll);
    sign(
      'style_only',
      !changes.length && (traces.includes('stylesheet') || this.animations.wereScripted || this.styles.remain),
    );
    sign('selection_changed', this.focus.selectionChanged);
    const {arrival} = this.focus;
    sign('focus_only', arrival);
    if (arrival?.isElsewhere && !changes.length)
      notes.push(`focus: ${formatLine(describer.summarise(arrival.element))}`);

    const unattributed = listChanges(this.diffs.unattributed);
    return {
      signs,
      notes,
      attribution,
      unattributed,
      changes: listChanges(this.diffs.effect, maxChars),
      late: takeLate(),
      blindSpots: changes.length ? [] : this.blindSpots(traces),
      churn: unattributed.total > 0 || this.seen.churn,
      isAddressRestless: foreignTraces.includes('address') && !traces.includes('address'),
      delivered: this.guard?.delivered ?? false,
      blocker: this.guard?.blocker,
      reshown: changes.length && changes.length <= MOST_CHANGES ? this.reshown(describer) : [],
    };
  }

  private hearScroll(pane: Node) {
    if (isAffirmed(RESTLESS, pane)) this.seen.churn = true;
    else {
      this.seen.scroll = true;
      this.scrollingUntil = performance.now() + SCROLL_GAP_MS;
    }
  }

  private hearChange(control: Element) {
    this.seen.hiddenChange ||= observer().mirror.tree.nodes.get(control)?.presence !== 'shown';
  }

  private hearNavigation({downloadRequest, destination}: NavigateEvent) {
    if (downloadRequest !== null) this.downloads++;
    else this.seen.otherProgram ||= !/^(https?|about|blob|data):/.test(destination.url);
  }

  private failedValidation(changes: Change<Element>[], describer: Describer, notes: string[]): boolean {
    // Scripts also call checkValidity() as a form is filled in. A refused submit moves focus to the first fault.
    const refused =
      this.invalid.has(focusedElement() as HTMLInputElement) &&
      (focusedElement() !== this.target || !this.seen.ownMutation);
    const pressedButton = matches(this.target, 'button, [type=submit], [role=button]');
    if (
      !changes.some(({source}) => source === this.target && !pressedButton) &&
      (refused || (pressedButton && this.invalid.size))
    ) {
      for (const field of [...this.invalid].slice(0, 10)) {
        const {role, name} = describer.summarise(field);
        notes.push(`invalid: ${formatLine({role, name})} ${formatLine({role: '', name: field.validationMessage})}`);
      }
      return true;
    }
    const turnedInvalid = (change: Change<Element>) =>
      change.kind === 'updated' && change.line.states?.includes('invalid') && !change.was.states?.includes('invalid');
    return (this.seen.submit || pressedButton) && changes.some(turnedInvalid);
  }

  private blindSpots(traces: Tally['traces']): string[] {
    const {root} = observer().mirror.tree;
    const drawings = collect(root, ({facts: {role}}) => role === 'canvas' || role === 'video' || role === 'embed');
    const spots = drawings
      .filter(({element}) => element.clientWidth > 1 || isOnScreen(element.getBoundingClientRect()))
      .map(({facts}) => `a ${facts.role}`);
    for (const [trace, what] of Object.entries(UNSEEN_TRACES))
      if (traces.some((each) => each === trace)) spots.push(what);
    if (this.seen.otherProgram) spots.push('another program, which the page called');
    if (this.seen.hiddenChange) spots.push('a hidden part of the page, which changed');
    if (matches(this.target, 'select, input[type=color], input[type*=date], input[type=time]'))
      spots.push("the browser's own picker");
    return spots;
  }

  private reshown(describer: Describer): Shown[] {
    const node = this.target && describer.nodes.get(this.target);
    const row = node && rowOf(node);
    // A row that lost any of its text may be the next record, drawn in the same elements.
    const isSameRecord = !this.diffs.effect
      .changes()
      .some(({kind, source}) => kind === 'removed' && !row?.element.contains(source));
    if (!row || !isSameRecord) return [];
    return collect(row, (each) => each.operable || CONTROLS.has(each.facts.role)).map((each) => describer.shown(each));
  }
}
