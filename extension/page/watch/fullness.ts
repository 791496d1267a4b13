// How much a new document shows so far.
import {matches, shadowOf} from '../dom';

const MANY_ELEMENTS = 200;
const MANY_CHARS = 40;
const WORDLESS = 'img, svg, canvas, video, iframe, input, textarea, button';

/** `innerText` says nothing of a picture, nor of what a shadow root holds. */
const showsMoreThanText = (element: Element) =>
  (matches(element, WORDLESS) || !!shadowOf(element)) && element.getBoundingClientRect().height > 0;

export function howFull() {
  const body = document.body as HTMLElement | null;
  if (!body || document.readyState === 'loading') return {hasContent: false, isBlank: true};
  const elements = body.getElementsByTagName('*');
  if (elements[MANY_ELEMENTS]) return {hasContent: true, isBlank: false};
  const text = body.innerText.trim();
  return {hasContent: text.length > MANY_CHARS, isBlank: !text && ![...elements].some(showsMoreThanText)};
}
