// What one frame sees of one action.
import type {Messages, Sign} from '../../../shared/action/record';
import {Diff, type Change} from '../../../shared/view/diff';
import {formatLine} from '../../../shared/view/outline';
import {emptiedFields} from '../act/writing';
import {Describer, rowOf, type ElementSummary, type Shown} from '../describe';
import {closest, focusedElement} from '../dom';
import {askHooks, isAffirmed, RESTLESS, type Attribution, type Tally, type Trace} from '../hooks/channel';
import {observer, type Credit, type Listener} from '../observer';
import {CONTROLS} from '../view/roles';
import type {Drift} from '../view/sweep';
import {collect} from '../view/tree';
import {BlindSpots} from './blind-spots';
import {listChanges, listRestyled, MOST_CHANGES, takeLate, type ChangeList} from './changes';
import {hasLoopStopped, isSteady, placeOf} from './churn';
import {FocusChanges} from './focus';
import type {Device, Guard} from './guard';
import {rememberLooks} from './hover-styles';
import {MaskedChanges} from './masked';
import {messagesAmong, newNameOf, rememberMarks, withRepeated} from './messages';
import {OwnWork, type WorkSurvey} from './own-work';
import {StyleChanges} from './styles';
import {Validation} from './validation';

export interface Pulse extends WorkSurvey {
  changed: boolean;
  /** It changed no line, but had some other effect. */
  hasEffect: boolean;
  /** It sent a message on a socket. */
  hasWritten: boolean;
  /** The longest period among the page's own loops. */
  loopMs: number;
  attribution?: Attribution;
}

export interface Findings {
  changes: ChangeList;
  unattributed: ChangeList;
  late: ChangeList;
  signs: Sign[];
  notes: string[];
  messages: Messages;
  invalidFields: string[];
  blindSpots: string[];
  churn: boolean;
  /** The page rewrote its address by itself, as a player does with its position. */
  isAddressRestless: boolean;
  hasReachedIntoFrame: boolean;
  delivered: boolean;
  blocker?: ElementSummary;
  attribution?: Attribution;
  /** Some of the action's work goes on, even if it is not waited for. */
  hasWorkLeft: boolean;
  /** Refs in the row that was acted on, whose changes the agent has now been told. */
  reshown: Shown[];
}

const BUTTONS = 'button, a, [type=submit], [role=button], [role=menuitem]';
const HIDDEN_PART = 'a hidden part of the page, which changed';

export class FrameWatch implements Listener {
  readonly diffs = {effect: new Diff<Element>(), unattributed: new Diff<Element>()};
  /** The hooks' number for this action. */
  readonly number = askHooks('begin');
  guard?: Guard;
  private readonly over = new AbortController();
  private readonly styles: StyleChanges;
  private readonly focus: FocusChanges;
  private readonly validation: Validation;
  private readonly work: OwnWork;
  private readonly blindSpots: BlindSpots;
  private readonly masked = new MaskedChanges();
  private readonly titleBefore = document.title;
  private device?: Device;
  private hasLookChanged?: () => boolean;
  private readonly seen = {scroll: false, churn: false};

  constructor(
    private readonly target: Element | undefined,
    usesKeys: boolean,
  ) {
    this.styles = new StyleChanges(target);
    this.focus = new FocusChanges(target, usesKeys);
    this.validation = new Validation(target);
    this.work = new OwnWork(target);
    this.blindSpots = new BlindSpots(target);
    observer().listener = this;

    const options = {capture: true, passive: true, signal: this.over.signal};
    for (const root of new Set([document, target?.getRootNode() ?? document])) {
      this.validation.listen(root, options);
      root.addEventListener('scroll', (event) => this.hearScroll(event.target as Node), options);
      root.addEventListener('scrollend', () => this.work.noteScroll({hasEnded: true}), options);
      root.addEventListener('change', (event) => this.hearChange(event.target as Element), options);
    }
    navigation.addEventListener('navigate', (event) => this.hearNavigation(event), options);
  }

  /** Called just before the input goes out, when the target has the focus if it needs it. */
  expectInput(device: Device) {
    if (!this.device && (device === 'keys' || device === 'text')) this.focus.rememberSelection();
    if (device === 'hover' && this.target) this.hasLookChanged = rememberLooks(this.target);
    this.device = device;
  }

  hear(record: MutationRecord, credit: Credit, isDrawn: boolean) {
    if (credit === 'effect') {
      if (!isDrawn) this.blindSpots.note(HIDDEN_PART);
      else this.masked.hear(record);
      this.styles.hear(record, isDrawn);
      this.validation.hear(record);
      this.work.hear(record);
    } else if (isDrawn && credit !== 'late' && !this.seen.churn) {
      const isAroundTarget = record.type !== 'attributes' && !!this.target && placeOf(record).contains(this.target);
      this.seen.churn = (credit === 'churn' && isAroundTarget) || !isSteady(record);
    }
  }

  creditSilent({node: {element}, kind}: Drift): Credit {
    if (kind !== 'value') {
      const blinks = element.getAnimations().some(({effect}) => effect?.getComputedTiming().iterations === Infinity);
      return blinks ? 'churn' : 'effect';
    }
    const tally = askHooks('tally');
    const onlyThePageSetValues = tally?.foreignTraces.includes('value') && !tally.traces.includes('value');
    if (onlyThePageSetValues && element !== this.target && element !== focusedElement()) return 'unattributed';
    this.masked.noteValue(element);
    return 'effect';
  }

  pulse(): Pulse {
    const tally = askHooks('tally');
    const changes = this.diffs.effect.changes();
    const survey = this.work.survey(changes, tally);
    if (survey.work.length) rememberMarks(changes);
    const signs = changes.length ? [] : this.quietSigns(tally?.traces ?? []);
    // Keys and clicks that a page merely passes on, as a remote desktop does, have no result to wait for.
    const mayHaveResult = this.device === 'pointer' && !!closest(this.target, BUTTONS) && !signs.includes('style_only');
    return {
      ...survey,
      work: survey.work.filter(({kind}) => kind !== 'result' || mayHaveResult),
      changed: changes.length > 0,
      hasEffect: signs.length > 0,
      hasWritten: !!tally?.traces.includes('socket_send'),
      loopMs: tally?.loopMs ?? 0,
      attribution: tally?.attribution,
    };
  }

  stop() {
    this.over.abort();
    this.guard?.disarm();
    observer().endWatch();
    askHooks('end');
  }

  findings(maxChars?: number): Findings {
    const tally: Partial<Tally> = askHooks('tally') ?? {};
    const {traces = [], foreignTraces = [], attribution} = tally;
    const changes = this.diffs.effect.changes();
    const hasMutated = this.work.mutatedAt !== undefined;
    const {notes, hasFailed, invalidFields} = this.validation.findings(changes, {
      hasMutated,
      hasTyped: this.device === 'text',
    });
    const isRetitled = document.title !== this.titleBefore && !changes.length && hasMutated;
    if (isRetitled) notes.push(`~ ${formatLine({role: 'title', name: document.title})}`);
    // After keys or text, this would tell whether they matched the secret that was there.
    const hasNewSecret = !changes.length && this.device === 'pointer' && this.masked.remain;
    if (hasNewSecret) notes.push('~ a masked value changed');
    const {arrival} = this.focus;
    if (arrival?.isElsewhere && !changes.length)
      notes.push(`focus: ${formatLine(new Describer().summarise(arrival.element))}`);

    const signs = changes.length ? [] : this.quietSigns(traces);
    if (isRetitled || hasNewSecret || changes.some(({kind}) => kind !== 'moved')) signs.push('tree_delta');
    if (changes.length) signs.push('nodes_moved');
    if (hasFailed) signs.push('validation_failed');
    if (emptiedFields(changes, this.target).length) signs.push('values_lost');
    if (traces.includes('socket_send')) signs.push('request_sent');

    const unattributed = listChanges(this.diffs.unattributed);
    const hasLoopChanged =
      !!tally.hasNewHabit || (!changes.length && hasLoopStopped(this.work.firstSurveyAt ?? Infinity));
    return {
      ...{signs, notes, invalidFields, attribution, unattributed},
      changes: signs.includes('style_only')
        ? listRestyled(this.styles.edits)
        : listChanges(this.diffs.effect, maxChars),
      late: takeLate(),
      messages: this.messages(changes),
      blindSpots: signs.length ? [] : this.unseen(traces, foreignTraces),
      churn: unattributed.total > 0 || this.seen.churn || hasLoopChanged,
      isAddressRestless: foreignTraces.includes('address') && !traces.includes('address'),
      hasReachedIntoFrame: traces.includes('frame'),
      delivered: this.guard?.delivered ?? false,
      blocker: this.guard?.blocker,
      hasWorkLeft: !!tally.work?.length,
      reshown: changes.length && changes.length <= MOST_CHANGES ? this.reshown(changes) : [],
    };
  }

  /** The effects that change no line. */
  private quietSigns(traces: Trace[]): Sign[] {
    const isRestyled =
      traces.includes('stylesheet') ||
      this.work.animations.wereScripted ||
      this.styles.remain ||
      !!this.hasLookChanged?.();
    const holding: [Sign, boolean][] = [
      ['request_sent', traces.includes('socket_send')],
      ['scrolled', this.seen.scroll],
      ['style_only', isRestyled],
      ['selection_changed', this.focus.selectionChanged],
      ['focus_only', !!this.focus.arrival],
    ];
    return holding.filter(([, holds]) => holds).map(([sign]) => sign);
  }

  private unseen(traces: Trace[], foreignTraces: Trace[]): string[] {
    if (document.title !== this.titleBefore) this.blindSpots.note("the page's title, which changed");
    if (this.styles.hasUnstyledChange) this.blindSpots.note(HIDDEN_PART);
    if (this.device === 'keys' && this.focus.hidesCaret) this.blindSpots.note("the field's caret");
    return this.blindSpots.list(traces, foreignTraces);
  }

  private messages(changes: Change<Element>[]): Messages {
    const unfolds = (change: Change<Element>) =>
      change.kind === 'updated' && change.source === this.target && !!change.line.states?.includes('expanded');
    const wasDisclosed =
      this.device === 'hover' || changes.some(unfolds) || !!closest(this.target, 'summary, [role=tab]');
    const found = withRepeated(messagesAmong(changes), changes, this.target);
    return {...found, list: [...found.list, ...newNameOf(this.target, changes)], wasDisclosed};
  }

  private hearScroll(pane: Node) {
    if (isAffirmed(RESTLESS, pane)) this.seen.churn = true;
    else {
      this.seen.scroll = true;
      this.work.noteScroll({hasEnded: false});
    }
  }

  private hearChange(control: Element) {
    if (observer().mirror.tree.nodes.get(control)?.presence !== 'shown') this.blindSpots.note(HIDDEN_PART);
  }

  private hearNavigation({downloadRequest, destination}: NavigateEvent) {
    if (downloadRequest !== null) this.work.downloads++;
    else if (!/^(https?|about|blob|data):/.test(destination.url))
      this.blindSpots.note('another program, which the page called');
  }

  private reshown(changes: Change<Element>[]): Shown[] {
    const describer = new Describer();
    const node = this.target && describer.nodes.get(this.target);
    const row = node && rowOf(node);
    // A row that lost any of its text may be the next record, drawn in the same elements.
    const isSameRecord = !changes.some(({kind, source}) => kind === 'removed' && !row?.element.contains(source));
    if (!row || !isSameRecord) return [];
    return collect(row, (each) => each.operable || CONTROLS.has(each.facts.role)).map((each) => describer.shown(each));
  }
}
