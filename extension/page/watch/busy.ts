// Signs by which a page says that it is still working: `aria-busy`, a progress bar, a spinner, "Saving…".
import {task, type Work} from '../../../shared/action/work';
import {quote} from '../../../shared/text';
import type {Change} from '../../../shared/view/diff';
import {isOnScreen, matches} from '../dom';
import {saysItWorks} from '../read/noise';
import {isSeen} from '../view/presence';
import {CONTROLS} from '../view/roles';

const SPINNER_CLASS = /(^|\s|-)(spinner|loader|throbber)($|\s)/;
const SPINNER = /spin|load|busy|progress|skeleton/i;
/** A bar that has stood still for this long shows an amount, not progress. */
const STALLED_MS = 1500;

const isOnShow = (element: Element) => isSeen(element) && isOnScreen(element.getBoundingClientRect());

const hasSpinnerClass = (element: Element) => SPINNER_CLASS.test(element.getAttribute('class') ?? '');
const isEmptyBox = (element: Element) => !element.textContent.trim() && element.clientHeight > 4;

function isFull(bar: Element): boolean {
  if (bar instanceof HTMLProgressElement) return bar.position >= 1;
  return Number(bar.ariaValueNow) >= Number(bar.ariaValueMax ?? 100);
}

function isSpinner({effect, playState}: Animation): boolean {
  const element = effect instanceof KeyframeEffect && effect.target;
  if (!element || playState !== 'running' || !isOnShow(element)) return false;
  return [element, element.parentElement].some((each) => SPINNER.test(each?.getAttribute('class') ?? ''));
}

/** Only the signs that this action raised. */
export class BusySigns {
  private readonly marked = new Set<Element>();
  private readonly spinners = new Set<Element>();
  private readonly bars = new Map<Element, {steps: number; movedAt: number}>();

  constructor(private readonly target: Element | undefined) {}

  hear({target, attributeName, oldValue, addedNodes}: MutationRecord) {
    for (const node of attributeName === 'class' ? [target] : addedNodes)
      if (node instanceof Element && hasSpinnerClass(node)) this.spinners.add(node);
    if (!attributeName || !(target instanceof Element)) return;
    if (attributeName === 'aria-busy' && oldValue !== 'true') this.marked.add(target);
    if (/^(aria-valuenow|value)$/.test(attributeName) && matches(target, 'progress, [role=progressbar]'))
      this.bars.set(target, {steps: (this.bars.get(target)?.steps ?? 0) + 1, movedAt: performance.now()});
  }

  /** `endless` are the action's animations that have no end. */
  work(changes: Change<Element>[], endless: Animation[]): Work[] {
    const lasting = changes.filter(({kind}) => kind === 'added' || kind === 'updated');
    const saying = lasting.find(
      ({line, source}) => saysItWorks(line) && (!CONTROLS.has(line.role) || source === this.target) && isOnShow(source),
    );
    if (saying) return [task(`the page says ${quote(saying.line.name)}`)];

    // A bar with no value has no known end, and one that has gone back to nothing has just begun.
    const isStartedBar = ({kind, line, source}: Change<Element>) =>
      line.role === 'progressbar' && (!line.value || (kind === 'updated' && line.value === '0')) && isOnShow(source);
    const isBusy =
      lasting.some((change) => isStartedBar(change) || change.line.states?.includes('busy')) ||
      [...this.marked].some((element) => element.ariaBusy === 'true' && isSeen(element)) ||
      [...this.bars].some(
        ([bar, {steps, movedAt}]) =>
          steps > 1 && performance.now() - movedAt < STALLED_MS && !isFull(bar) && isSeen(bar),
      ) ||
      [...this.spinners].some((element) => hasSpinnerClass(element) && isEmptyBox(element) && isOnShow(element)) ||
      endless.some(isSpinner);
    return isBusy ? [task('the page shows that it is busy')] : [];
  }
}
