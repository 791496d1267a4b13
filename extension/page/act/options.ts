// The options of native and ARIA lists.
import {Failure} from '../../../shared/request/failure';
import {clip, fold, quote, squash} from '../../../shared/text';
import {Describer} from '../describe';
import {lineage, matches, referencedBy} from '../dom';
import {observer} from '../observer';
import {checkedState, valueOf} from '../view/facts';
import {isOperable, isSimple} from '../view/lines';
import {textOf} from '../view/names';
import {collect, type ViewNode} from '../view/tree';
import {fieldKind} from './fields';

interface Choice {
  element: Element;
  label: string;
  value: string | null;
}

const OPTION_ROLES = new Set(['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem', 'radio']);
const COMBOBOX = '[role=combobox]';
const LISTS = '[role=listbox], [role=menu], ul, ol';

/** The label first, then the value, then a part of one label. */
function choose(choices: Choice[], wanted: string): Choice | undefined {
  const tests = [
    ({label}: Choice) => label === wanted,
    ({label}: Choice) => fold(label) === fold(wanted),
    ({value}: Choice) => value === wanted,
    ({element}: Choice) => element instanceof HTMLOptionElement && fold(element.label) === fold(wanted),
    ({label}: Choice) => !!wanted.trim() && ` ${fold(label).replace(/[,:()]/g, ' ')} `.includes(` ${fold(wanted)} `),
  ];
  for (const test of tests) {
    const found = choices.filter(test);
    if (new Set(found.map(({label, value}) => `${label}\n${value}`)).size > 1) {
      throw new Failure('AMBIGUOUS', `${found.length} options match ${quote(wanted)}`, {
        hint: 'Give the whole label, or the value.',
        evidence: {candidates: found.slice(0, 10).map(({label, value}) => ({name: label, value: value ?? undefined}))},
      });
    }
    if (found[0]) return found[0];
  }
  return undefined;
}

/** An option of a customisable select may hold an icon and several pieces of text, which its label runs together. */
function labelOf(option: HTMLOptionElement): string {
  const piecesIn = (node: Node): string[] => {
    if (node instanceof Text) return [node.data];
    return node instanceof Element && node.ariaHidden !== 'true' ? [...node.childNodes].flatMap(piecesIn) : [];
  };
  const hasMarkup = option.childElementCount > 0 && !option.hasAttribute('label');
  return (hasMarkup && squash(piecesIn(option).join(' '))) || option.label || option.value;
}

export function nativeOptions(
  select: {multiple: boolean; options: Iterable<HTMLOptionElement>},
  wanted: string[],
): HTMLOptionElement[] {
  if (!select.multiple && wanted.length !== 1)
    throw new Failure('NOT_ACTIONABLE', 'this list takes exactly one option');
  const choices = Array.from(select.options, (element) => ({
    element,
    label: labelOf(element),
    value: element.value,
  }));
  return wanted.map((each) => {
    const option = choose(choices, each)?.element as HTMLOptionElement | undefined;
    if (!option) {
      throw new Failure('NOT_FOUND', `the list has no option ${quote(clip(each, 80))}`, {
        hint: 'Pick one of evidence.options.',
        evidence: {options: choices.slice(0, 40).map(({label}) => clip(label, 80))},
      });
    }
    if (matches(option, ':disabled'))
      throw new Failure('NOT_ACTIONABLE', `the option ${quote(option.label)} is disabled`);
    return option;
  });
}

/** The widget that a person uses in place of a list that is kept out of sight. */
export function widgetFor(select: HTMLSelectElement) {
  const isKeptAway = select.ariaHidden === 'true' || select.offsetWidth <= 1;
  const widget = isKeptAway
    ? (select.parentElement?.closest(COMBOBOX) ?? select.nextElementSibling?.querySelector(COMBOBOX))
    : undefined;
  return widget?.checkVisibility() ? new Describer().summarise(widget) : undefined;
}

/** The text that a field gets from the wanted option of its datalist. */
export const suggestion = ({list}: HTMLInputElement, wanted: string[]) =>
  nativeOptions({multiple: false, options: list?.options ?? []}, wanted)[0]?.value ?? '';

export const holdsOnly = (select: HTMLSelectElement, options: HTMLOptionElement[]) =>
  [...select.options].every((option) => option.selected === options.includes(option));

/** Options, links and fields that were on show before a list was opened belong to something else. */
let strangers = new WeakSet<Element>();
const optionsIn = (node?: ViewNode) => (node ? collect(node, ({facts}) => OPTION_ROLES.has(facts.role)) : []);
const fieldsIn = (node: ViewNode) => collect(node, ({facts, element}) => facts.live && fieldKind(element) === 'line');

/** What stands for options in a list that has none: links, buttons, and whatever else invites a click. */
function linksIn(list?: ViewNode): ViewNode[] {
  const isLink = (node: ViewNode) => /^(link|button)$/.test(node.facts.role) || (isOperable(node) && isSimple(node));
  return list ? collect(list, (node) => node !== list && isLink(node)) : [];
}

/** A virtual list may keep a listbox of no size for screen readers, and draw its real options beside it. */
function drawnOptions(popup?: ViewNode): ViewNode[] {
  const box = popup?.element.getBoundingClientRect();
  const isStandIn = popup?.facts.role === 'listbox' && !box?.width && !box?.height;
  if (!isStandIn || !popup.parent) return optionsIn(popup);
  return collect(popup.parent, (node) => !popup.element.contains(node.element) && isOperable(node) && isSimple(node));
}

function ariaChoices(list: Element, isOpened: boolean): Choice[] {
  const {nodes, root} = observer().sync();
  const owners = [list, ...list.querySelectorAll('[aria-controls], [aria-owns]')];
  const popups = owners.flatMap((owner) => [
    ...referencedBy(owner, 'aria-controls'),
    ...referencedBy(owner, 'aria-owns'),
  ]);
  let options = [...new Set([list, ...popups].flatMap((each) => drawnOptions(nodes.get(each))))];
  if (!isOpened)
    strangers = new WeakSet([...optionsIn(root), ...linksIn(root), ...fieldsIn(root)].map(({element}) => element));
  const isNew = ({element}: ViewNode) => !strangers.has(element) && element !== list;
  // A closed combobox may hold a button that clears it, which is no option.
  const holders = [...popups, ...(matches(list, LISTS) ? [list] : list.querySelectorAll(LISTS))];
  if (!options.length) options = optionsIn(root).filter(isNew);
  if (!options.length) options = [...new Set(holders.flatMap((each) => linksIn(nodes.get(each))))];
  if (!options.length) options = linksIn(root).filter(isNew);
  const describer = new Describer();
  return options.map((node) => ({
    element: node.element,
    label: describer.nameOf(node) || textOf(node),
    value: node.element.getAttribute('data-value') ?? node.element.getAttribute('value'),
  }));
}

/** Brings more of a list that draws only some of its options into view. Returns whether it moved. */
export function scrollList(list: Element, fromTop: boolean): boolean {
  const pane = lineage(ariaChoices(list, true)[0]?.element)
    .take(6)
    .find((each) => each !== document.scrollingElement && each.scrollHeight > each.clientHeight + 10);
  if (!pane) return false;
  const before = pane.scrollTop;
  pane.scrollTo({top: fromTop ? 0 : before + 0.8 * pane.clientHeight, behavior: 'instant'});
  return fromTop || pane.scrollTop !== before;
}

const isChosen = (option: Element) => option.ariaSelected === 'true' || checkedState(option) === 'checked';

/** An ARIA list as it stands: the wanted options that are on show, and the chosen ones that are not wanted. */
export function surveyList(list: Element, wanted: string[], isOpened: boolean) {
  const choices = ariaChoices(list, isOpened);
  const describer = new Describer();
  const found = wanted.map((each) => choose(choices, each));
  const isMultiple = choices.some(({element}) => element.closest('[aria-multiselectable=true]'));
  // In a combobox, aria-selected often only marks the highlighted option. What it shows is the truth.
  const isCombobox = !isMultiple && !choices.some(({element}) => list.contains(element)) && list.role !== 'listbox';
  const around = list instanceof HTMLInputElement && !list.value ? list.parentElement?.parentElement : list;
  const node = describer.nodes.get(around ?? list);
  const shown = valueOf(list) || (node ? textOf(node) : '');
  const described = ({element, label}: Choice) => ({
    option: describer.summarise(element),
    label,
    chosen: isChosen(element),
  });
  const [searchBox, another] = fieldsIn(observer().mirror.tree.root).filter(({element}) => !strangers.has(element));
  return {
    shown,
    /** The one field that came when the list was opened. */
    searchBox: searchBox && !another ? describer.summarise(searchBox.element) : undefined,
    isMultiple,
    /** Its options are links or buttons, which run a command and do not say whether they are chosen. */
    hasOnlyLinks:
      choices.length > 0 && choices.every(({element}) => !OPTION_ROLES.has(describer.nodeOf(element).facts.role)),
    isCombobox,
    labels: choices.slice(0, 40).map(({label}) => clip(label, 80)),
    wanted: found.map((choice) => (choice ? described(choice) : null)),
    unwanted: choices.filter((choice) => isChosen(choice.element) && !found.includes(choice)).map(described),
  };
}
