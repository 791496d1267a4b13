// Reads back what a field holds after a write, and notices when a later action wipes it.
import {compareValues, looksMasked, type Kept} from '../../../shared/action/values';
import {fold} from '../../../shared/text';
import type {Change} from '../../../shared/view/diff';
import {MASK} from '../../../shared/view/outline';
import {Describer} from '../describe';
import {encloses, focusedElement, matches} from '../dom';
import {observer} from '../observer';
import {isSecret, markSecret} from '../secrets';
import {noteWriting} from '../secrets/learn';
import {valueOf} from '../view/facts';
import {collect} from '../view/tree';
import {wholeCode} from './code';
import {UNFILLED} from './entry';
import {asTextField, fieldKind, spreadOverBoxes, valueForReport, type FieldKind} from './fields';
import {watchForLeaving} from './leaving';

export interface Readback {
  kept: Kept;
  expected: string;
  actual: string;
  /** The field is empty or gone, as it is when a page has taken its content. */
  emptied: boolean;
  /** What was written now shows elsewhere in the page. */
  reappeared: boolean;
  /** What seems to have kept the text from going in as it was. */
  cause?: 'mask' | 'popup';
}

/** What agents have filled in, to notice when a later action wipes it. */
const filled = new Map<Element, {name: string; value: string}>();
const FILLED_KEPT = 100;

export function emptiedFields(changes: Change<Element>[], target?: Element): Element[] {
  const isAsked = /clear|reset|cancel|discard|remove|delete|^\W*$/i.test(
    `${target?.ariaLabel ?? ''}${target?.textContent ?? ''}`,
  );
  const shown = fold(
    changes.flatMap(({kind, line}) => (kind === 'added' || kind === 'updated' ? [line.name] : [])).join(' '),
  );
  return [...filled].flatMap(([element, {name, value}]) => {
    const isRedrawnEmpty = changes.some(
      ({kind, line}) => kind === 'added' && line.name === name && line.role === 'textbox' && !line.value,
    );
    if (element.isConnected && valueOf(element)) return [];
    filled.delete(element);
    const isEmptied = element.isConnected
      ? changes.some(({kind, source}) => kind === 'updated' && source === element)
      : isRedrawnEmpty;
    const wasButton = matches(target, 'button, a, [role=button], [type=reset], [type=button], [type=submit]');
    return isEmptied && element !== target && !(wasButton && isAsked) && !shown.includes(fold(value).slice(0, 100))
      ? [element]
      : [];
  });
}

const withoutSpace = (text: string) => text.replace(/\s/g, '');

/** Typing 5 after 1,234 gives 12,345 in a field that groups its digits. */
function isRegrouped(before: string, wanted: string, actual: string): boolean {
  const isGrouped = (text: string) => /^\d{1,3}([,.\s]\d{3})+$/.test(text);
  const digits = (text: string) => text.replace(/[,.\s]/g, '');
  return actual !== wanted && isGrouped(before) && isGrouped(actual) && digits(actual) === digits(wanted);
}

/** What a field should hold once the text has been typed in it. */
function afterTyping(element: Element, before: string, text: string): string {
  const field = asTextField(element);
  // A number or an email field does not say where its caret is, only what is selected.
  const selected = field ? (getSelection()?.toString() ?? '') : '';
  const from = field?.selectionStart ?? (selected ? before.lastIndexOf(selected) : before.length);
  const rest = before.slice(field?.selectionEnd ?? from + selected.length);
  const isUnfilledMask = rest.includes('__') && UNFILLED.test(rest) && !/[\p{L}\d]/u.test(rest);
  return before.slice(0, from) + text + (isUnfilledMask ? '' : rest);
}

/** One write to one field. */
export class Writing {
  readonly isSecret: boolean;
  /** The boxes of a code, each with its part of the text. */
  readonly spread;
  private readonly kind?: FieldKind;
  private readonly before: string;
  private readonly wanted: string;
  private readonly line;
  /** A code may be spread over a row of boxes. */
  private readonly boxes = new Set<Element>();
  /** The most that the field held between two keys. */
  private longest = 0;
  private readonly over = new AbortController();

  constructor(
    private readonly element: Element,
    private readonly text: string,
    private readonly mode: 'replace' | 'insert',
  ) {
    this.kind = fieldKind(element);
    this.line = new Describer().summarise(element);
    const spread = spreadOverBoxes(element, text);
    this.spread = spread;
    for (const {box} of spread ?? []) this.boxes.add(box);
    this.before = this.contentOf(element);
    const written = spread?.map(({part}) => part).join('') ?? text;
    this.wanted = mode === 'replace' || spread ? written : afterTyping(element, this.before, text);
    // A secret that the text would wipe out may lie in lines that are not drawn.
    const whole = this.kind === 'code' && text.includes(MASK) ? wholeCode(element) : undefined;
    this.isSecret = noteWriting(observer().mirror.tree, element, {
      label: this.line.name,
      before: whole ?? this.before,
      wanted: this.wanted,
    });
    if (this.isSecret) for (const box of this.boxes) markSecret(box);
    const hearKey = () => {
      const field = asTextField(focusedElement());
      if (!field) return;
      this.boxes.add(field);
      this.longest = Math.max(this.longest, field.value.length);
      if (this.isSecret) markSecret(field);
    };
    addEventListener('beforeinput', hearKey, {capture: true, signal: this.over.signal});
  }

  stop() {
    this.over.abort();
  }

  readBack(changes: Change<Element>[]): Readback {
    const element = this.element.isConnected ? this.element : this.replacement();
    const actual = element ? this.readAll(element, changes) : '';
    const kept = this.compare(actual, !!element && this.contentOf(element) !== this.before);
    if (element && actual) filled.set(element, {name: this.line.name, value: actual});
    if (filled.size > FILLED_KEPT) filled.delete(filled.keys().next().value as Element);
    const isOneLineEditor = this.kind === 'rich' && !actual.includes('\n');
    if (element && (asTextField(element) || isOneLineEditor)) watchForLeaving(element);

    const isEchoed = this.isEchoed(actual, changes);
    return {
      kept,
      expected: valueForReport(this.element, this.wanted),
      actual: valueForReport(this.element, actual),
      emptied: !actual || isEchoed,
      reappeared: !element || isEchoed || this.becameLine(changes),
      cause: element && this.causeOfLoss(element, actual),
    };
  }

  private compare(actual: string, isChanged: boolean): Kept {
    const {before, wanted, text, kind} = this;
    // An editor's caret has no offset to count from, so it is enough that the text went in whole.
    if (this.mode === 'insert' && (kind === 'rich' || kind === 'code')) {
      if (isChanged && actual.includes(text)) return 'value_kept';
      if (isChanged && kind === 'rich' && withoutSpace(actual).includes(withoutSpace(text))) return 'value_normalised';
    }
    if (this.mode === 'insert' && isRegrouped(before, wanted, actual)) return 'value_normalised';
    const isExact = kind === 'code' || matches(this.element, '[type=password]');
    return compareValues({wanted, actual, before, exact: isExact || this.isSpacingChanged(actual)});
  }

  /** In many lines of text, indentation and breaks are content. A rich-text editor shows a blank line as a new paragraph. */
  private isSpacingChanged(actual: string): boolean {
    const spacing = (text: string) => {
      const shape = text.trim().replace(/\S+/g, 'x');
      return this.kind === 'rich' ? shape.replace(/ *\n+/g, '\n') : shape;
    };
    return this.kind !== 'line' && this.wanted.trim().includes('\n') && spacing(actual) !== spacing(this.wanted);
  }

  private contentOf(element: Element): string {
    const boxes = [...this.boxes].filter(({isConnected}) => isConnected);
    return boxes.length > 1 ? boxes.map(valueOf).join('') : valueOf(element);
  }

  private readAll(element: Element, changes: Change<Element>[]): string {
    const shown = this.contentOf(element);
    if (this.kind === 'code') {
      // The caret is in view after typing, so the drawn lines will often do.
      const isInView = this.mode === 'insert' && shown !== this.before && shown.includes(this.text);
      return isInView ? shown : (wholeCode(element, this.text) ?? shown);
    }
    if (this.kind !== 'rich' || !this.text.includes('\n')) return shown;
    // An editor of blocks makes a field of each paragraph.
    const added = changes.filter(({kind, source}) => kind === 'added' && source !== element).map(({source}) => source);
    const blocks = added.filter((each) => each.isConnected && fieldKind(each) === 'rich');
    return [shown, ...blocks.map(valueOf)].join('\n');
  }

  /** The page took each key out of the field and printed it, as a terminal does. */
  private isEchoed(actual: string, changes: Change<Element>[]): boolean {
    const isPassedOn = this.mode === 'insert' && this.longest <= 1 && actual.length <= 1 && this.text.endsWith(actual);
    const bare = (text: string) => withoutSpace(fold(text));
    const end = bare(this.text).slice(-40);
    const earlier = changes.flatMap((change) => {
      if (change.kind === 'updated') return bare(change.was.name);
      return change.kind === 'removed' ? bare(change.line.name) : [];
    });
    // A complaint may hold a letter or two by chance, so those must have been added to a line that was there.
    const isEcho = (name: string) => (end.length > 2 ? name.includes(end) : earlier.some((was) => was + end === name));
    return isPassedOn && !!end && changes.some(({kind, line}) => kind !== 'removed' && isEcho(bare(line.name)));
  }

  /** The text is now a line of its own, such as a tag or a message in a chat. */
  private becameLine(changes: Change<Element>[]): boolean {
    const needle = fold(this.text.split(/[,;<]/)[0] ?? '').slice(0, 100);
    const longest = fold(this.text).slice(0, 100).length + 20;
    const isIt = (name: string) => name.startsWith(needle) && name.length < longest;
    return !!needle && changes.some(({kind, line}) => kind === 'added' && isIt(fold(line.name)));
  }

  private causeOfLoss(element: Element, actual: string): Readback['cause'] {
    const focused = focusedElement();
    const lostFocus = !!focused && !encloses(element, focused) && !this.boxes.has(focused);
    const isCompleted = actual.length > this.wanted.length && !!getSelection()?.toString();
    const wentToPopup = lostFocus && !!focused.closest('dialog, [role=dialog], [role=listbox], [role=menu], [popover]');
    if (wentToPopup || isCompleted) return 'popup';
    const isMarked = element.getAttributeNames().some((name) => name.includes('mask'));
    if (this.kind === 'line' && (isMarked || looksMasked(this.wanted, actual))) return 'mask';
    return element.ariaExpanded === 'true' ? 'popup' : undefined;
  }

  /** A page may draw the field anew with each keystroke. */
  private replacement(): Element | undefined {
    const describer = new Describer();
    const {role, name} = this.line;
    const alike = collect(
      observer().mirror.tree.root,
      (node) => node.facts.role === role && describer.nameOf(node) === name,
    );
    const element = alike.length === 1 ? alike[0]?.element : undefined;
    if (element && isSecret(this.element)) markSecret(element);
    return element;
  }
}
