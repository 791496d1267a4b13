// What a claim's check rests on: the state of the whole document, and the line that holds a text.
import {formatLine} from '../../../shared/view/outline';
import {fold, hash, holdsFolded} from '../../../shared/text';
import {Describer} from '../describe';
import {isSecret, secrets} from '../secrets';
import {textOf} from '../view/names';
import {collect, walk, type ViewNode} from '../view/tree';

/** Equal for equal content. Secrets stay out of it, or it would confirm a guess at them. */
export function revisionOf(root: ViewNode): string {
  const describer = new Describer();
  const pieces: unknown[] = [];
  walk(root, (node) => {
    const {element, facts, presence, parts} = node;
    if (presence !== 'shown') return presence !== 'gone';
    const value = facts.value && (isSecret(element, describer.nameOf(node)) || facts.value);
    pieces.push(facts.role, facts.label, facts.states, value, ...parts.filter((part) => typeof part === 'string'));
    return true;
  });
  return hash(secrets.hide(pieces.filter(Boolean).join('\n')));
}

/** Nothing, for a text that runs over several lines. */
export function lineWith(root: ViewNode, text: string): string | undefined {
  const needle = fold(text);
  for (const {line} of new Describer().print(root)) {
    if (holdsFolded(`${line.name} ${line.value ?? ''}`, needle)) return formatLine(line);
  }
  return undefined;
}

/** The text around the first place that holds the needle. With `anyhow`, that may be inside a word. */
export function textAround(node: ViewNode, text: string, anyhow: boolean): string | undefined {
  const editors = collect(node, ({facts}) => facts.opaque && !facts.live && !!facts.value).map(
    ({facts}) => facts.value,
  );
  const labels = collect(node, ({facts}) => facts.live && facts.role === 'button').map(({facts}) => facts.label);
  const all = [textOf(node), ...editors, ...labels].join(' ').replace(/\s+/g, ' ').trim().normalize('NFC');
  const needle = fold(text);
  const at = fold(all).indexOf(needle);
  // Only style may part one element's text from the next one's.
  const isInOwnText = () =>
    collect(node, ({parts}) => parts.some((part) => typeof part === 'string' && holdsFolded(part, needle)));
  if (at < 0 || !(anyhow || holdsFolded(all, needle) || isInOwnText().length)) return undefined;
  const [from, to] = [Math.max(0, at - 30), at + text.length + 30];
  return `${from ? '…' : ''}${all.slice(from, to)}${to < all.length ? '…' : ''}`;
}
