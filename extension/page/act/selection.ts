// Finds words in fields, editors and plain text, and selects them.
import {findPassages, inContext, type Passage} from '../../../shared/controls/passages';
import {Describer} from '../describe';
import {focusedElement, nextFrame, nextTask} from '../dom';
import {observer} from '../observer';
import {isSecret, secrets} from '../secrets';
import {codeEditorAround, isCodeEditor} from '../view/editors';
import {collect} from '../view/tree';
import {selectCode, wholeCode} from './code';
import {announceButton, focus, hasKeyboard} from './entry';
import {asTextField, editingHostOf, fieldKind} from './fields';
import {rangeIn, textAndPieces} from './words';

export type CaretSide = 'before' | 'after';

/** A text of its own: a field's value, a code editor's content, or all else that is drawn. */
interface Source {
  text: string;
  /** The field or the editor that holds the passage, or else the element around it. */
  holderOf: (passage: Passage) => Element;
  /** The holder has the focus by now, if it takes it. Returns whether the selection stayed as it was made. */
  select: (passage: Passage, caret?: CaretSide) => Promise<boolean>;
}

const narrowed = ({from, to}: Passage, caret?: CaretSide) =>
  caret === 'before' ? {from, to: from} : caret === 'after' ? {from: to, to} : {from, to};

/** An editor learns of a selection a moment after it is made, and may then make its own. */
const untilNoticed = () => nextFrame().then(nextFrame).then(nextTask);

function fieldSource(field: HTMLInputElement | HTMLTextAreaElement): Source {
  const select = async (passage: Passage, caret?: CaretSide) => {
    const {from, to} = narrowed(passage, caret);
    if (field.selectionStart === null) {
      // A number or an email field has no selection that a script can set, but its caret can be moved.
      const step = (how: string, count: number) => {
        for (let done = 0; done < count; done++) getSelection()?.modify(how, 'forward', 'character');
      };
      field.select();
      getSelection()?.modify('move', 'backward', 'lineboundary');
      step('move', from);
      step('extend', to - from);
    } else field.setSelectionRange(from, to);
    await untilNoticed();
    const isSame = field.selectionStart === from && field.selectionEnd === to;
    return field.selectionStart === null ? getSelection()?.toString() === field.value.slice(from, to) : isSame;
  };
  return {text: field.value, holderOf: () => field, select};
}

function codeSource(editor: Element): Source {
  const text = wholeCode(editor) ?? '';
  const select = (passage: Passage, caret?: CaretSide) =>
    Promise.resolve(selectCode(editor, text, narrowed(passage, caret)));
  return {text, holderOf: () => editor, select};
}

function elementAround({commonAncestorContainer: node}: Range): Element {
  return node instanceof Element ? node : (node.parentElement ?? (node.getRootNode() as ShadowRoot).host);
}

function drawnSource(root: Element): Source {
  const {text, pieces} = textAndPieces(root, isCodeEditor);
  const holderOf = (passage: Passage) => {
    const around = elementAround(rangeIn(pieces, passage));
    return editingHostOf(around) ?? around;
  };
  const select = async (passage: Passage, caret?: CaretSide) => {
    const range = rangeIn(pieces, passage);
    const around = elementAround(range);
    if (caret) range.collapse(caret === 'before');
    around.scrollIntoView({block: 'nearest', behavior: 'instant'});
    const {startContainer, startOffset, endContainer, endOffset} = range;
    getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
    // A toolbar for selected text waits for the button to be let go.
    const {right: clientX, bottom: clientY} = range.getBoundingClientRect();
    if (!caret && !editingHostOf(around)) announceButton(around, 'up', {clientX, clientY});
    await untilNoticed();
    const bare = (words = '') => words.replace(/\s/g, '').toLowerCase();
    return bare(getSelection()?.toString()) === bare(range.toString());
  };
  return {text, holderOf, select};
}

function sourcesIn(scope: Element): Source[] {
  const editor = codeEditorAround(scope);
  if (editor) return [codeSource(editor)];
  const describer = new Describer();
  const node = describer.nodes.get(scope);
  const fields = node ? collect(node, ({facts, element}) => facts.opaque && !!fieldKind(element)) : [];
  const ofFields = fields.flatMap((each) => {
    const field = asTextField(each.element);
    if (codeEditorAround(each.element)) return codeSource(each.element);
    // Finding words in a secret would confirm a guess at it.
    const isOpen = field && /^lines?$/.test(fieldKind(field) ?? '') && !isSecret(field, describer.nameOf(each));
    return isOpen ? fieldSource(field) : [];
  });
  return [...(asTextField(scope) ? [] : [drawnSource(scope)]), ...ofFields];
}

function search(scope: Element, words: string) {
  observer().sync();
  // Secrets that the page prints are blanked first, so that they cannot be spelt out or shown in part.
  const blanked = (text: string) => secrets.comparing(words, () => secrets.blankOut(text));
  const sources = sourcesIn(scope).map((source) => ({...source, text: blanked(source.text)}));
  const found = sources.map((source) => ({source, ...findPassages(source.text, words)}));
  const fit = Math.max(-1, ...found.map((each) => each.fit));
  const best = found.filter((each) => each.fit === fit);
  return {fit, places: best.flatMap(({source, passages}) => passages.map((passage) => ({source, passage})))};
}

const PLACES_SHOWN = 10;

/** Where the words stand. `nth` asks for one of the places to be described as well as the first few. */
export function findWords(scope: Element, words: string, nth: number) {
  const {fit, places} = search(scope, words);
  const chosen = places[nth - 1];
  return {
    fit,
    total: places.length,
    contexts: places.slice(0, PLACES_SHOWN).map(({source, passage}) => inContext(source.text, passage)),
    holder: chosen && new Describer().summarise(chosen.source.holderOf(chosen.passage)),
  };
}

/** Returns whether the words are now selected. */
export async function selectWords(scope: Element, words: string, nth: number, caret?: CaretSide): Promise<boolean> {
  const placeNow = () => search(scope, words).places[nth - 1];
  const first = placeNow();
  if (!first) return false;
  const holder = first.source.holderOf(first.passage);
  if (!fieldKind(holder)) (focusedElement() as HTMLElement | undefined)?.blur();
  else if (!hasKeyboard(holder)) {
    // An editor may draw itself anew when it gets the focus, and put its caret back where it last was.
    await focus(holder);
    await untilNoticed();
  }
  const place = placeNow();
  return !!place && (await place.source.select(place.passage, caret));
}
