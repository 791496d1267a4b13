import {roleOfObject} from './embedded';

const words = (list: string) => new Set(list.split(' '));

/** What can be operated, and so always gets a ref. */
export const CONTROLS = words(
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem textbox searchbox combobox listbox slider spinbutton',
);
export const NAMED_BY_CONTENT = words(
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem heading tooltip',
);
export const TEXT_FIELDS = words('textbox searchbox combobox spinbutton');
export const CHECKABLE = words('checkbox radio switch menuitemcheckbox menuitemradio');
export const CELLS = words('cell gridcell columnheader rowheader');
export const DIALOGS = words('dialog alertdialog');
export const LANDMARKS = words('main navigation complementary banner contentinfo search form region');
/** Nested in an item, these hold other items, not part of its name. */
export const GROUPS = words('group menu list tree listbox');

const STRUCTURE = words(
  'alert application article canvas feed figure frame grid img listitem log menubar meter progressbar radiogroup row status table tablist tabpanel timer toolbar treegrid video audio embed',
);
export const KNOWN = [CONTROLS, NAMED_BY_CONTENT, CELLS, DIALOGS, LANDMARKS, GROUPS, STRUCTURE].reduce((all, set) =>
  all.union(set),
);

const BY_TAG = new Map(
  Object.entries({
    button: 'button',
    summary: 'button',
    textarea: 'textbox',
    option: 'option',
    progress: 'progressbar',
    meter: 'meter',
    output: 'status',
    dialog: 'dialog',
    fieldset: 'group',
    details: 'group',
    figure: 'figure',
    main: 'main',
    nav: 'navigation',
    aside: 'complementary',
    search: 'search',
    form: 'form',
    article: 'article',
    ul: 'list',
    ol: 'list',
    menu: 'list',
    li: 'listitem',
    table: 'table',
    tr: 'row',
    td: 'cell',
    h1: 'heading',
    h2: 'heading',
    h3: 'heading',
    h4: 'heading',
    h5: 'heading',
    h6: 'heading',
    iframe: 'frame',
    frame: 'frame',
    canvas: 'canvas',
    video: 'video',
    audio: 'audio',
    embed: 'embed',
    img: 'img',
  }),
);

const BY_INPUT_TYPE = new Map(
  Object.entries({
    button: 'button',
    submit: 'button',
    reset: 'button',
    image: 'button',
    file: 'button',
    checkbox: 'checkbox',
    radio: 'radio',
    range: 'slider',
    number: 'spinbutton',
    search: 'searchbox',
  }),
);

export function isEditingHost(element: Element): element is HTMLElement {
  if (!(element instanceof HTMLElement)) return false;
  if (element === document.body && document.designMode === 'on') return true;
  return (
    element.hasAttribute('contenteditable') && element.isContentEditable && !element.parentElement?.isContentEditable
  );
}

function implicitRole(element: Element, tag: string): string {
  switch (tag) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : '';
    case 'input':
      return (
        BY_INPUT_TYPE.get((element as HTMLInputElement).type) ?? (element.hasAttribute('list') ? 'combobox' : 'textbox')
      );
    case 'select':
      return (element as HTMLSelectElement).multiple || (element as HTMLSelectElement).size > 1
        ? 'listbox'
        : 'combobox';
    case 'th':
      return element.getAttribute('scope') === 'row' ? 'rowheader' : 'columnheader';
    case 'section':
      return element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby') ? 'region' : '';
    case 'header':
    case 'footer':
      if (element.parentElement?.closest('article, aside, main, nav, section')) return '';
      return tag === 'header' ? 'banner' : 'contentinfo';
    case 'object':
      return roleOfObject(element as HTMLObjectElement);
    case 'svg':
      return element.querySelector(':scope > title') || element.hasAttribute('aria-label') ? 'img' : '';
    default:
      return BY_TAG.get(tag) ?? '';
  }
}

/** Empty for an element that is only a box or a run of text. */
export function roleOf(element: Element, tag: string, attributes: string[]): string {
  const implicit = implicitRole(element, tag);
  if (!attributes.includes('role') && !attributes.includes('contenteditable') && tag !== 'body') return implicit;
  if (implicit === 'frame') return implicit;
  const written = element.getAttribute('role')?.toLowerCase().split(/\s+/);
  const explicit = written?.find((role) => KNOWN.has(role) && role !== 'frame');
  if (explicit && CONTROLS.has(explicit)) return explicit;
  if (isEditingHost(element)) return 'textbox';
  const isPresentational = written?.some((role) => role === 'none' || role === 'presentation');
  return explicit ?? (isPresentational && !CONTROLS.has(implicit) ? '' : implicit);
}
