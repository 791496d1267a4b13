// Writing in fields and editors, and reading back what they then hold.
import type {Change} from '../../../shared/view/diff';
import {MASK} from '../../../shared/view/outline';
import {isCardNumber} from '../../../shared/secrets';
import {clip, fold} from '../../../shared/text';
import {compareValues, withPlainNewlines, type Kept} from '../../../shared/action/values';
import {Describer} from '../describe';
import {closest, encloses, focusedElement, matches} from '../dom';
import {observer} from '../observer';
import {isSecret, markSecret, secrets} from '../secrets';
import {codeEditorAround, codeInputOf} from '../view/editors';
import {valueOf} from '../view/facts';
import {isEditingHost} from '../view/roles';
import {collect} from '../view/tree';

/** How a field takes text. `picker` is a date, a range or a colour, which has no caret. */
export type FieldKind = 'line' | 'lines' | 'rich' | 'code' | 'picker';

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

const PICKERS = /^(date|datetime-local|month|week|time|range|color)$/;
const WRITABLE = /^(text|search|url|tel|email|password|number)$/;

export function fieldKind(element: Element): FieldKind | undefined {
  if (codeEditorAround(element)) return 'code';
  if (element instanceof HTMLInputElement)
    return PICKERS.test(element.type) ? 'picker' : WRITABLE.test(element.type) ? 'line' : undefined;
  if (element instanceof HTMLTextAreaElement) return 'lines';
  return isEditingHost(element) ? 'rich' : undefined;
}

/** The field that text aimed at this element goes to: itself, its label's, the editor around it or the only one inside. */
export function fieldFor(element: Element): Element | undefined {
  const around =
    element instanceof HTMLLabelElement
      ? element.control
      : element instanceof HTMLElement && element.isContentEditable
        ? closest(element, '[contenteditable]:not([contenteditable=false]), body')
        : element;
  if (around && fieldKind(around)) return codeEditorAround(around) ?? around;
  const node = observer().mirror.tree.nodes.get(element);
  const inside = node ? collect(node, (each) => each.facts.opaque && !!fieldKind(each.element)) : [];
  return inside.length === 1 ? inside[0]?.element : undefined;
}

const asText = (element: Element) =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element : undefined;

/** Returns whether focus went where it was sent. */
export function focus(element: Element, caret?: 'all' | 'end'): boolean {
  const target = ((codeEditorAround(element) && codeInputOf(element)) ?? element) as HTMLElement;
  if (!encloses(element, focusedElement()) || !document.hasFocus()) target.focus({preventScroll: true});
  const field = asText(element);
  if (field && caret) {
    field.select();
    if (caret === 'end') getSelection()?.collapseToEnd();
    if (caret === 'end' && field.selectionStart !== null)
      field.setSelectionRange(field.value.length, field.value.length);
  }
  return encloses(element, focusedElement());
}

/** The value as the control would spell it, or nothing if it would make something else of it. */
export function asTaken(input: HTMLInputElement, value: string): string | undefined {
  if (input.type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : undefined;
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = value;
  const isTaken =
    input.type === 'range'
      ? value.trim() !== '' && Number(trial.value) === Number(value)
      : !value || trial.value !== '';
  return isTaken ? trial.value : undefined;
}

/** For what no key can write. Frameworks see it, because their value tracking is in the other world. */
export function announce(element: Element) {
  element.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
  element.dispatchEvent(new Event('change', {bubbles: true}));
}

/** A clipboard event with a clipboard of its own: the user's is never touched. */
function clipboardEvent(type: 'paste' | 'copy', clipboardData: DataTransfer): boolean {
  const event = new ClipboardEvent(type, {clipboardData, bubbles: true, cancelable: true, composed: true});
  return focusedElement()?.dispatchEvent(event) === false;
}

/** Editors take a paste as it is, with no indenting or closing of brackets. Returns whether one took it. */
export function paste(element: Element, text: string): boolean {
  // ProseMirror drops a paste's blank lines, and takes inserted text as it is.
  if (!encloses(element, focusedElement()) || matches(element, '.ProseMirror')) return false;
  const data = new DataTransfer();
  data.setData('text/plain', text);
  return clipboardEvent('paste', data);
}

/** A code editor draws only some of its lines, but copies them all. */
export function copySelection(): string | undefined {
  const data = new DataTransfer();
  clipboardEvent('copy', data);
  return data.types.includes('text/plain') ? withPlainNewlines(data.getData('text/plain')) : undefined;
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

/** One write to one field. */
export class Writing {
  readonly isSecret: boolean;
  private readonly before: string;
  private readonly wanted: string;
  private readonly line;
  /** A code that is typed into a row of boxes moves from one to the next. */
  private readonly touched = new Set<Element>();
  private readonly over = new AbortController();

  constructor(
    private readonly element: Element,
    private readonly text: string,
    private readonly mode: 'replace' | 'insert',
  ) {
    this.before = valueOf(element);
    this.line = new Describer().summarise(element);
    const {selectionStart = null, selectionEnd = null} = asText(element) ?? {};
    const [from, to] = [selectionStart ?? this.before.length, selectionEnd ?? this.before.length];
    this.wanted = mode === 'replace' ? text : this.before.slice(0, from) + text + this.before.slice(to);
    this.isSecret = isSecret(element, this.line.name) || isCardNumber(this.wanted);
    if (this.isSecret) secrets.learn(this.wanted);
    const touch = () => {
      const field = focusedElement();
      if (!field || !asText(field)) return;
      this.touched.add(field);
      if (this.isSecret) markSecret(field);
    };
    addEventListener('beforeinput', touch, {capture: true, signal: this.over.signal});
  }

  stop() {
    this.over.abort();
  }

  /** `copied` is a code editor's whole text. */
  readBack(changes: Change<Element>[], copied?: string): Readback {
    const element = this.element.isConnected ? this.element : this.replacement();
    const kind = fieldKind(element ?? this.element);
    const secret = isSecret(this.element);
    const actual = copied ?? (element ? this.contentOf(element) : '');
    const {before, wanted, text} = this;
    const isExact = kind === 'code' || matches(this.element, '[type=password]');
    let kept = compareValues({wanted, actual, before, exact: isExact || this.isSpacingChanged(kind, actual)});
    // An editor's caret has no offset to count from, so it is enough that the text went in whole.
    const isInserted = this.mode === 'insert' && (kind === 'rich' || kind === 'code');
    if (isInserted && actual !== before && actual.includes(text)) kept = 'value_kept';

    if (element && actual) filled.set(element, {name: this.line.name, value: actual});
    if (filled.size > FILLED_KEPT) filled.delete(filled.keys().next().value as Element);
    const needle = fold(text).replace(/[,;]$/, '').slice(0, 100);
    const shown = (value: string) => (secret && value ? MASK : clip(value, 500));
    return {
      kept,
      expected: shown(wanted),
      actual: shown(actual),
      emptied: !actual,
      reappeared:
        !element ||
        changes.some(
          ({kind, line}) =>
            kind === 'added' &&
            !!needle &&
            fold(line.name).startsWith(needle) &&
            fold(line.name).length < needle.length + 20,
        ),
    };
  }

  /** In many lines of text, indentation and breaks are content. Only the ends may be trimmed. */
  private isSpacingChanged(kind: FieldKind | undefined, actual: string): boolean {
    const spacing = (text: string) => text.trim().replace(/\S+/g, 'x');
    return kind !== 'line' && this.wanted.trim().includes('\n') && spacing(actual) !== spacing(this.wanted);
  }

  private contentOf(element: Element): string {
    const boxes = [...this.touched];
    if (boxes.length > 1) return boxes.map(valueOf).join('');
    return valueOf(element);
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
