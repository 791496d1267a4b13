// What is drawn, as Markdown. It reads the mirror, so shadow roots are in and hidden text is out.
import {PARTIAL_CODE} from '../../../shared/data/notes';
import {MASK} from '../../../shared/view/outline';
import {squash} from '../../../shared/text';
import {codeIn} from '../data/code';
import {columnsOf, gridOf} from '../data/tables';
import {frameIds} from '../handles';
import {isSecret, secrets} from '../secrets';
import {checkedState} from '../view/facts';
import {textOf} from '../view/names';
import {CHECKABLE} from '../view/roles';
import {childrenOf, collect, type ViewNode} from '../view/tree';

/** Stands on a line of its own for a frame's content. Page text never holds this character. */
const FRAME_MARK = '\u0000';
const CODE_MARK = `${FRAME_MARK}#`;
const CANVAS_PIXELS = 100;
const FURNITURE = new Set(['navigation', 'banner', 'contentinfo', 'complementary', 'search']);
const MARKS = new Map(Object.entries({b: '**', strong: '**', i: '*', em: '*', del: '~~', s: '~~'}));

/** A secret is hidden first: once escaped, it would not be recognised. */
const escaped = (text: string) =>
  secrets.hide(text.replace(/\0/g, '').replace(/\s+/g, ' ')).replace(/[\\`*[\]<]/g, '\\$&');
/** What would otherwise start a heading, a quotation or a list. */
const asLineStart = (text: string) => text.replace(/^( ?)(?=(#+|[-+]) |>)/, '$1\\');
const rawText = (node: ViewNode): string =>
  node.parts
    .map((part) => (typeof part === 'string' ? part : part.element.localName === 'br' ? '\n' : rawText(part)))
    .join('');
const fence = (code: string, least: number) =>
  '`'.repeat((code.match(/`+/g) ?? []).reduce((most, {length}) => Math.max(most, length + 1), least));
const block = (text: string) => `\n\n${text.trim()}\n\n`;
const tidy = (text: string) => text.replace(/ *\n(?: *\n)+ ?(?! )/g, '\n\n').trim();
const address = (url: string) => url.replace(/[()\s]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

class Writer {
  /** The roles of the menus and the like that were skipped. */
  readonly skipped = new Set<string>();
  readonly unread = new Set<string>();
  /** Code is put in last, so that no tidying touches it. */
  readonly codeBlocks: string[] = [];

  constructor(private readonly skipsFurniture: boolean) {}

  inside(node: ViewNode): string {
    // Markup may run through the middle of a secret.
    const isOneLine = node.parts.length > 1 && childrenOf(node).every(({facts}) => facts.inline);
    if (isOneLine && textOf(node).includes(MASK)) return ` ${escaped(textOf(node))} `;
    const written = (text: string, at: number) =>
      at || node.facts.inline ? escaped(text) : asLineStart(escaped(text));
    return node.parts.map((part, at) => (typeof part === 'string' ? written(part, at) : this.write(part))).join('');
  }

  write(node: ViewNode): string {
    const {element, facts} = node;
    const tag = element.localName;
    if (node.presence === 'gone') return '';
    if (this.skipsFurniture && FURNITURE.has(facts.role)) {
      this.skipped.add(facts.role);
      return '';
    }
    if (facts.role === 'frame') return frameIds.has(element) ? block(FRAME_MARK + (frameIds.get(element) ?? '')) : '';
    if (facts.role === 'img') return facts.label ? `![${escaped(facts.label)}]` : '';
    if (facts.role === 'canvas' && Math.min(element.clientWidth, element.clientHeight) >= CANVAS_PIXELS)
      this.unread.add('what a canvas draws, which only screenshot can show');
    const code = facts.opaque && facts.role === 'textbox' ? codeIn(element) : undefined;
    if (code && !code.isWhole) this.unread.add(PARTIAL_CODE);
    if (code) return this.codeBlock(code.text);
    if (facts.opaque && facts.value.includes('\n') && tag === 'textarea' && !isSecret(element))
      return this.codeBlock(facts.value);
    if (facts.opaque && CHECKABLE.has(facts.role)) return checkedState(element) === 'checked' ? ' [x] ' : ' [ ] ';
    if (facts.opaque)
      return facts.value && !isSecret(element) ? ` ${facts.value.split('\n').map(escaped).join('\n')} ` : '';
    if (tag === 'br') return '\n';
    if (tag === 'hr') return block('---');
    if (tag === 'pre') return this.codeBlock(rawText(node).trimEnd());
    if (tag === 'code') return `${fence(textOf(node), 1)}${textOf(node)}${fence(textOf(node), 1)}`;
    if (facts.role === 'list') return this.list(node);
    if (facts.role === 'table' || facts.role === 'grid') return this.table(node);

    const text = this.inside(node);
    if (!text.trim()) return facts.inline ? text : ' ';
    const mark = MARKS.get(tag);
    if (mark) return text.replace(/\S(.*\S)?/s, (words) => `${mark}${words}${mark}`);
    if (element instanceof HTMLAnchorElement && /^(https?|mailto):/.test(element.href)) {
      return element.getAttribute('href')?.startsWith('#') ? text : `[${squash(text)}](${address(element.href)})`;
    }
    if (facts.role === 'heading')
      return block(`${'#'.repeat(Number(element.ariaLevel ?? tag[1]) || 2)} ${squash(text)}`);
    if (tag === 'blockquote') return block(tidy(text).replace(/^/gm, '> '));
    return facts.inline || facts.role === 'link' ? text : facts.role === 'button' ? ` ${text} ` : block(text);
  }

  private codeBlock(text: string): string {
    const code = secrets.hide(text.replace(/\0/g, ''));
    this.codeBlocks.push(`${fence(code, 3)}\n${code}\n${fence(code, 3)}`);
    return block(`${CODE_MARK}${this.codeBlocks.length - 1};`);
  }

  private list(node: ViewNode): string {
    const start = node.element instanceof HTMLOListElement ? node.element.start : undefined;
    const items = childrenOf(node)
      .map((item) => tidy(this.write(item)))
      .filter(Boolean);
    const marked = items.map((item, index) => {
      const mark = start === undefined ? '- ' : `${start + index}. `;
      return mark + item.replace(/\n\n(?=[-\d])/g, '\n').replace(/\n(?=[^\n\0])/g, `\n${' '.repeat(mark.length)}`);
    });
    return block(marked.join('\n'));
  }

  private table(node: ViewNode): string {
    const grid = gridOf(node);
    const needsLines = ({facts, element}: ViewNode) =>
      /table|heading|frame/.test(facts.role) ||
      element.localName === 'pre' ||
      (facts.opaque && facts.value.includes('\n'));
    if (!grid[0] || collect(node, (each) => each !== node && needsLines(each)).length) return block(this.inside(node));
    const columns = columnsOf(grid);
    const written = (cell?: ViewNode) => (cell ? squash(this.inside(cell)).replaceAll('|', '\\|') : '');
    const rows = grid.map(({cells}) => columns.map((column) => written(cells.get(column))));
    rows.splice(1, 0, Array<string>(columns.length).fill('---'));
    const caption = childrenOf(node).find(({element}) => element.localName === 'caption');
    const lines = rows.map((row) => `| ${row.join(' | ')} |`);
    return (caption ? this.write(caption) : '') + block(lines.join('\n'));
  }
}

/** With `whole` it is the main content of the page that is wanted, not the menus around it. */
export function markdownOf(root: ViewNode, whole: boolean): {text: string; leftOut: string[]} {
  const mains = whole ? collect(root, ({facts}) => facts.role === 'main') : [];
  const main = mains.length === 1 && mains[0] && textOf(mains[0]) ? mains[0] : undefined;
  const writer = new Writer(whole);
  const outline = tidy(main ? writer.inside(main) : writer.write(root));
  const text = outline.replace(/\0#(\d+);/g, (_, at: string) => writer.codeBlocks[Number(at)] ?? '');
  const skipped = [...(main && textOf(main) !== textOf(root) ? ['all outside main'] : []), ...writer.skipped];
  return {text, leftOut: [...(skipped.length ? [`${skipped.join(', ')}: read with a target`] : []), ...writer.unread]};
}
