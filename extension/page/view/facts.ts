// What the mirror keeps about one element: enough to print it after it has changed or gone.
import {hash} from '../../../shared/text';
import {matches} from '../dom';
import {isSecret} from '../secrets';
import {chromeFactsOf, noteCustomElement} from './chrome-facts';
import {codeInputOf, drawnCode, isCodeEditor, richText} from './editors';
import {hasFallbackContent} from './embedded';
import {generatedAround} from './generated';
import {hasHandler} from './operable';
import {CHECKABLE, CONTROLS, isEditingHost, KNOWN, roleOf} from './roles';
import {checkedState, statesOf} from './states';

export {checkedState, isDisabled} from './states';

export interface Facts {
  role: string;
  inline: boolean;
  /** It runs on in the line, but is a word of its own in a name. */
  isInlineBlock: boolean;
  /** Its box decides whether its content can be seen: it clips, or can sit off the page. */
  boxed: boolean;
  /** Left out of the view whatever its style. */
  withdrawn: boolean;
  /** It is aria-hidden, and stays in the view for its controls as long as they can be seen. */
  isUnspoken: boolean;
  /** Its content is its value, or is not the page's to show. */
  opaque: boolean;
  /** Its value or states can change with no mutation. */
  live: boolean;
  /** A name that beats labels and content. */
  label: string;
  /** A name for when there is no other. */
  title: string;
  value: string;
  /** Stands for the options of a native list. */
  optionsKey: string;
  /** Separated by commas. */
  states: string;
  /** Its own text cannot be seen: it has no size, or only stands in for a canvas. */
  hidesText: boolean;
  /** Text that ::before and ::after draw. */
  before: string;
  after: string;
}

const OPAQUE = new Set('input textarea select iframe frame video audio embed img progress meter'.split(' '));
const LIVE = new Set(['input', 'textarea', 'select']);
const NEVER_DRAWN = new Set('head script style template noscript defs title desc symbol clipPath mask'.split(' '));
const FOCUSABLE = 'a[href], button, input, select, textarea, iframe, [tabindex], [onclick], [contenteditable]';
const DEFAULT_LABELS: Record<string, string> = {submit: 'Submit', reset: 'Reset'};

/** What a field, list or editor holds. For a secret field, only the page and the mirror may know. */
export function valueOf(element: Element): string {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return Array.from(element.files ?? [], ({name}) => name).join(', ');
    return /^(checkbox|radio|button|submit|reset|image)$/.test(element.type) ? '' : element.value;
  }
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLSelectElement) return Array.from(element.selectedOptions, ({label}) => label).join(', ');
  if (element instanceof HTMLMeterElement) return `${element.value}`;
  if (element instanceof HTMLProgressElement) return element.position < 0 ? '' : `${element.value}`;
  if (isCodeEditor(element)) return drawnCode(element);
  if (isEditingHost(element)) return richText(element);
  return element.ariaValueText ?? element.ariaValueNow ?? chromeFactsOf(element)?.value ?? '';
}

function nativeLabel(element: Element, tag: string): string {
  if (tag === 'img' || tag === 'area') return element.getAttribute('alt') ?? '';
  if (tag === 'svg') return element.querySelector(':scope > title')?.textContent ?? '';
  if (tag !== 'input' || !(element instanceof HTMLInputElement)) return '';
  if (element.type === 'image') return element.alt;
  return /^(button|submit|reset)$/.test(element.type) ? element.value || (DEFAULT_LABELS[element.type] ?? '') : '';
}

/** What is aria-hidden is left out, unless a person could still operate it. A widget's own form field is not for them. */
const isDecoration = (element: Element) =>
  matches(element, 'input[type=text][tabindex="-1"], input:not([type])[tabindex="-1"]') ||
  !(matches(element, FOCUSABLE) || element.querySelector(FOCUSABLE) || hasHandler(element));

const plain = (role: string, inline = false, withdrawn = false): Facts => ({
  role,
  inline,
  withdrawn,
  isUnspoken: false,
  isInlineBlock: false,
  boxed: false,
  opaque: false,
  live: false,
  label: '',
  title: '',
  value: '',
  optionsKey: '',
  states: '',
  hidesText: false,
  before: '',
  after: '',
});

// Most of a large page is bare rows and cells, which share their facts.
const BARE = new Map([
  ['tr', plain('row')],
  ['td', plain('cell')],
  ['br', plain('')],
]);
const UNDRAWN = plain('', false, true);

function isOpaque(element: Element, tag: string, role: string): boolean {
  if (tag === 'canvas') return !hasFallbackContent(element);
  if (tag === 'object') return !!role;
  return OPAQUE.has(tag) || (role === 'textbox' && isEditingHost(element));
}

function withGeneratedText(facts: Facts, element: Element, tag: string, attributes: string[]): Facts {
  const around = generatedAround(element, tag, attributes);
  return around ? {...facts, before: around[0], after: around[1]} : facts;
}

export function readFacts(element: Element): Facts {
  const tag = element.localName;
  if (NEVER_DRAWN.has(tag)) return UNDRAWN;
  const attributes = element.getAttributeNames();
  const bare = !attributes.length && BARE.get(tag);
  if (bare) return withGeneratedText(bare, element, tag, attributes);
  const isCustom = tag.includes('-');
  if (isCustom) noteCustomElement(element);
  const told = isCustom ? chromeFactsOf(element) : undefined;

  const hasAria = attributes.some((name) => name.startsWith('aria-'));
  const isCode = tag === 'div' && attributes.includes('class') && isCodeEditor(element);
  const role = isCode ? 'textbox' : roleOf(element, tag, attributes) || (told && KNOWN.has(told.role) ? told.role : '');
  const facts = plain(role);
  facts.live = LIVE.has(tag);
  facts.opaque = isCode || isOpaque(element, tag, role);
  facts.isUnspoken = hasAria && element.ariaHidden === 'true';
  facts.withdrawn = attributes.includes('inert') || (facts.isUnspoken && isDecoration(element));

  if (!CONTROLS.has(role) && !facts.opaque && tag !== 'html' && tag !== 'body') {
    const style = getComputedStyle(element);
    const {display} = style;
    const isShape = element instanceof SVGElement && tag !== 'text';
    facts.inline = !role && (isShape || display === 'inline' || display === 'contents' || display === 'inline-block');
    facts.isInlineBlock = display === 'inline-block';
    facts.hidesText = tag === 'canvas' || style.fontSize === '0px';
    // Live regions are parked off screen on purpose, to be heard.
    const isAnnounced = role === 'alert' || role === 'status' || attributes.includes('aria-live');
    // What is out of the flow is never inline, and what is inline never clips.
    facts.boxed =
      display !== 'inline' &&
      !isAnnounced &&
      (style.overflow !== 'visible' || /fixed|absolute/.test(style.position) || style.contentVisibility === 'hidden');
  }
  const named = (isCode && codeInputOf(element)) || element;
  facts.label = ((hasAria || isCode) && named.ariaLabel?.trim()) || (told?.label ?? nativeLabel(element, tag));
  if (attributes.length && role) {
    // Chrome puts the title first, but the placeholder is what a person sees.
    const titles = ['placeholder', 'title', 'aria-placeholder', 'data-placeholder'];
    facts.title = element.getAttribute(titles.find((name) => attributes.includes(name)) ?? 'title') ?? '';
  }
  if (role) facts.states = statesOf(element, tag, role, hasAria);
  if (element instanceof HTMLSelectElement) facts.optionsKey = hash(`${element.length} ${element.textContent}`);
  if (facts.live) isSecret(element);
  if (facts.opaque || (hasAria && role) || told) facts.value = valueOf(element);
  return facts.opaque || CONTROLS.has(role) ? facts : withGeneratedText(facts, element, tag, attributes);
}

export const sameFacts = (a: Facts, b: Facts) =>
  a === b || (Object.keys(a) as (keyof Facts)[]).every((key) => a[key] === b[key]);

/** The quick test of what a script can change in a control without a mutation. */
export function hasDrifted(element: Element, {role, value, states}: Facts): boolean {
  if (CHECKABLE.has(role)) return !states.split(',').includes(checkedState(element));
  return valueOf(element) !== value;
}
