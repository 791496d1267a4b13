// What a claim's check rests on: the state of the whole document, and the line that holds a text.
import {formatLine} from '../../../shared/view/outline';
import {holdsPart} from '../../../shared/text';
import {Describer, hash} from '../describe';
import {isSecret, secrets} from '../secrets';
import {walk, type ViewNode} from '../view/tree';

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
  for (const {line} of new Describer().print(root)) {
    if (holdsPart(`${line.name} ${line.value ?? ''}`, text)) return formatLine(line);
  }
  return undefined;
}
