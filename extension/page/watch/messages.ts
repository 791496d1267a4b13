// Finds the text that may be the app's answer, and describes how it is marked. The judge decides what it means.
import type {Mark} from '../../../shared/action/marks';
import type {Message, Messages} from '../../../shared/action/record';
import {clip, squash} from '../../../shared/text';
import type {Change} from '../../../shared/view/diff';
import {matches} from '../dom';
import {observer} from '../observer';
import {CONTROLS, DIALOGS, TEXT_FIELDS} from '../view/roles';
import {ancestry, walk, type ViewNode} from '../view/tree';
import {marksOfBox, marksOfText} from './marks';

/** A box with more text than this holds a view, not a message. */
const BOX_CHARS = 700;
const BOX_LEVELS = 5;
const MOST_TEXTS = 250;
/** Among more siblings than this, a row is data. */
const LONG_LIST = 20;
const MOST_MESSAGES = 15;
/** Text with no marks can be a message only where there is little else. */
const MOST_PLAIN = 4;
const FIELDS = 'input:not([type=hidden], [type=submit], [type=button], [type=checkbox]), select, textarea';
const NOT_MESSAGES = 'pre, code, del, ins, nav, legend, th';
const LIKELY = '[role=alert], [class*=error i], [class*=danger i], [class*=invalid i]';
const RECORDS = new Set(['row', 'listitem', 'article']);

const ownText = ({parts}: ViewNode) => squash(parts.filter((part) => typeof part === 'string').join(' '));
const isPassedOver = ({facts, element, presence}: ViewNode) =>
  presence === 'gone' || CONTROLS.has(facts.role) || matches(element, NOT_MESSAGES);

const isLongList = ({parts, element}: ViewNode) =>
  parts.length > LONG_LIST && matches(element, 'tbody, ul, ol') && element.childElementCount > LONG_LIST;

/** Without the buttons that close it. */
function wordsIn({parts, facts, presence}: ViewNode): string {
  if (presence === 'gone' || facts.role === 'button') return '';
  const words = parts.map((part) => (typeof part === 'string' ? part : wordsIn(part))).join('');
  return facts.inline || facts.role === 'link' ? words : ` ${words} `;
}

/** The nodes that hold words of their own, outside any control. */
function textHolders(root: ViewNode, most: number): ViewNode[] {
  const found: ViewNode[] = [];
  walk(root, (node) => {
    if (found.length >= most || isPassedOver(node)) return false;
    if (/\p{L}{2}/u.test(ownText(node))) found.push(node);
    return !isLongList(node);
  });
  return found;
}

/** Groups text by the outermost box around it that has marks. */
class Boxes {
  readonly marked = new Map<ViewNode, Set<Mark>>();
  readonly plain = new Set<ViewNode>();
  /** Null for a node that is too large to be a message's box. */
  private readonly known = new Map<ViewNode, Mark[] | null>();

  add(holder: ViewNode, line = holder) {
    const marks = new Set(marksOfText(holder.element));
    let box = holder;
    for (const node of ancestry(holder).take(BOX_LEVELS)) {
      const more = this.marksOf(node, node === holder);
      if (!more) break;
      if (more.length) box = node;
      for (const mark of more) marks.add(mark);
    }
    if (marks.size) this.marked.set(box, marks.union(this.marked.get(box) ?? new Set<Mark>()));
    else this.plain.add(line);
  }

  private marksOf(node: ViewNode, isHolder: boolean): Mark[] | null {
    if (!this.known.has(node)) {
      const {element} = node;
      const isView = matches(element, 'html, body, main, form, table, tbody') || element.childElementCount > LONG_LIST;
      const isBox = !isView && element.textContent.length <= BOX_CHARS && (isHolder || !element.querySelector(FIELDS));
      this.known.set(node, isBox ? marksOfBox(element) : null);
    }
    return this.known.get(node) ?? null;
  }
}

function isAtForm(box: ViewNode): boolean {
  const onlyWraps = ({element}: ViewNode) => element.childElementCount === 1 && !matches(element, 'form');
  const around = ancestry(box.parent).filter((node) => !onlyWraps(node));
  const near = [box, ...around.take(2)].filter(({element}) => !matches(element, 'html'));
  const showsField = (element: Element) =>
    [...element.querySelectorAll(FIELDS)].some((field) => field.checkVisibility());
  return near.some(({element}) => matches(element, 'form') || showsField(element));
}

/** `isNew` says whether a row has other text that came with the message. */
function describe(box: ViewNode, marks: Set<Mark>, isNew: (row: ViewNode, box: ViewNode) => boolean): Message {
  const text = squash(wordsIn(box));
  const row = ancestry(box.parent).find(({facts}) => RECORDS.has(facts.role));
  const isDetail =
    !!row &&
    row.element.textContent.length <= BOX_CHARS &&
    squash(wordsIn(row)) !== text &&
    !row.element.querySelector(FIELDS);
  // Words with no marks, in a list, are the list's content.
  const isListed = !marks.size && ancestry(box).some(({facts}) => RECORDS.has(facts.role));
  const isWholeRow =
    box.facts.role === 'row' && box.element.childElementCount > 1 && !box.element.querySelector(FIELDS);
  const inRecord = isListed || isWholeRow || (isDetail && isNew(row, box));
  return {text: clip(text, 300), marks: [...marks], atForm: isAtForm(box), inRecord};
}

function listOf({marked, plain}: Boxes, isNew: Parameters<typeof describe>[2]): Message[] {
  const weight = (marks: Set<Mark>) => Number(marks.has('error')) * 2 + Number(marks.has('notice'));
  const boxes = [...marked].toSorted(([, a], [, b]) => weight(b) - weight(a)).slice(0, MOST_MESSAGES);
  const others = plain.size <= MOST_PLAIN ? [...plain] : [];
  return [
    ...boxes.map(([box, marks]) => describe(box, marks, isNew)),
    ...others.map((line) => describe(line, new Set(), isNew)),
  ];
}

/** For a new document, in which everything is new. */
export function messagesOnPage(): Messages {
  const {root, nodes} = observer().sync({sweep: false});
  const likely = [...document.querySelectorAll(LIKELY)]
    .slice(0, MOST_MESSAGES)
    .flatMap((each) => nodes.get(each) ?? []);
  const boxes = new Boxes();
  const holders = [...textHolders(root, MOST_TEXTS), ...likely.flatMap((node) => textHolders(node, MOST_PLAIN))];
  for (const holder of new Set(holders)) boxes.add(holder);
  return {list: listOf(boxes, () => true), otherLines: boxes.plain.size, isNewPage: true};
}

/** The marks of lines that may be gone by the end of the watch, when they can no longer be read. */
const markedEarlier = new WeakMap<Element, {text: string; marks: Mark[]}>();

export function rememberMarks(changes: Change<Element>[]) {
  const fresh = changes.filter(({kind}) => kind === 'added' || kind === 'updated');
  if (fresh.length > MOST_MESSAGES) return;
  for (const change of fresh.filter(({source, line}) => markedEarlier.get(source)?.text !== line.name)) {
    const marks = messagesAmong([change]).list.flatMap((message) => message.marks);
    markedEarlier.set(change.source, {text: change.line.name, marks});
  }
}

function describeGone({source, line}: Change<Element>): Message {
  const earlier = markedEarlier.get(source);
  if (earlier?.text === line.name) return {text: clip(line.name, 300), marks: earlier.marks, hasGone: true};
  const boxes = [source, source.parentElement].filter((each) => each && each !== document.body) as Element[];
  return {text: clip(line.name, 300), marks: [...new Set(boxes.flatMap(marksOfBox))], hasGone: true};
}

function dialogAmong(lasting: Change<Element>[]): Messages['dialog'] {
  const added = lasting.filter(({kind}) => kind === 'added').map(({line}) => line);
  if (!added.some(({role}) => DIALOGS.has(role))) return undefined;
  const choices = added.filter(
    ({role, name}) => CONTROLS.has(role) && (role !== 'button' || /^(?!close$)\p{L}/iu.test(name)),
  );
  return choices.length > 1 ? 'asks' : 'tells';
}

const isReworded = (change: Change<Element>) => change.kind === 'updated' && change.was.name !== change.line.name;

export function messagesAmong(changes: Change<Element>[]): Messages {
  const {nodes} = observer().mirror.tree;
  const lasting = changes.filter((change) => change.kind === 'added' || isReworded(change));
  const boxes = new Boxes();
  let controls = 0;
  for (const {source, line} of lasting.slice(0, MOST_TEXTS)) {
    const node = nodes.get(source);
    if (CONTROLS.has(line.role)) controls++;
    if (!node || !line.name || ancestry(node).some(isPassedOver)) continue;
    const isOnLine = (holder: ViewNode) => line.name.includes(ownText(holder).slice(0, 20));
    for (const holder of textHolders(node, 20).filter(isOnLine)) boxes.add(holder, node);
  }
  const isNew = (row: ViewNode, box: ViewNode) =>
    lasting.some(
      ({source, line}) =>
        row.element.contains(source) && !box.element.contains(source) && line.name !== squash(wordsIn(box)),
    );
  const gone = changes.filter(({kind, line}) => kind === 'passed' && !CONTROLS.has(line.role)).slice(0, MOST_PLAIN);
  const list = [...listOf(boxes, isNew), ...gone.map(describeGone)];
  return {list, otherLines: boxes.plain.size + controls, dialog: dialogAmong(lasting)};
}

/** A button may give the app's answer itself, by turning into "Failed, try again". */
export function newNameOf(target: Element | undefined, changes: Change<Element>[]): Message[] {
  return changes
    .filter((change) => change.source === target && change.line.role === 'button' && isReworded(change))
    .map(({line}) => ({text: line.name, marks: [], isOnTarget: true}));
}

/** The fields of a new page that its server has marked as invalid. */
export const invalidOnPage = () =>
  [...observer().mirror.tree.live].filter(
    ({facts}) => TEXT_FIELDS.has(facts.role) && facts.states.split(',').includes('invalid'),
  );

let lastAnswer: {target: WeakRef<Element>; texts: string[]} | undefined;

/** A field that is emptied is no news: a login that fails again empties its password. */
function isNews(change: Change<Element>, target: Element): boolean {
  if (change.kind !== 'updated') return change.kind === 'added';
  const hasNewValue = !!change.line.value && change.line.value !== change.was.value;
  return change.source === target || hasNewValue;
}

/** A second try that is turned down in the same words changes nothing, so the first try's messages are looked for. */
export function withRepeated(found: Messages, changes: Change<Element>[], target?: Element): Messages {
  if (!target) return found;
  const hasNews = changes.some((change) => isNews(change, target));
  const earlier = !hasNews && lastAnswer?.target.deref() === target ? lastAnswer.texts : [];
  const repeated = earlier.length ? messagesOnPage().list.filter(({text}) => earlier.includes(text)) : [];
  const list = repeated.length ? repeated : found.list;
  const texts = list.filter(({marks, hasGone}) => marks.length && !hasGone).map(({text}) => text);
  if (texts.length) lastAnswer = {target: new WeakRef(target), texts};
  return {...found, list};
}
