// The element that a person meant, in the words by which a flow finds it again.
import {described, type Described} from '../../../shared/ledger/activity';
import {inspect} from '../act/element';
import {lineage, matches} from '../dom';
import {handleOf} from '../handles';
import {observer} from '../observer';
import {isOperable} from '../view/lines';
import {CONTROLS} from '../view/roles';
import {ancestry, collect} from '../view/tree';

export interface Subject {
  element: Described;
  elementId: string;
}

const MOST_LEVELS = 8;
const documentId = Math.random().toString(36).slice(2);

/** Describes the element as the mirror has it, so that must be current. */
export const subjectOf = (element: Element): Subject => ({
  element: described(inspect(element)),
  elementId: `${documentId}-${handleOf(element)}`,
});

/** The control that an icon or a word is part of. */
export function controlAround(hit: Element): Element | undefined {
  const {nodes} = observer().mirror.tree;
  const around = [...lineage(hit).take(MOST_LEVELS)].flatMap((element) => nodes.get(element) ?? []);
  return around.find((node) => CONTROLS.has(node.facts.role) || isOperable(node))?.element;
}

/** The first control of the row, or of the menu's item, that brings the element out when the pointer is on it. */
export function openerOf(element: Element): Described | undefined {
  const node = observer().mirror.tree.nodes.get(element);
  const above = node ? [...ancestry(node.parent).take(MOST_LEVELS)] : [];
  const list = above.findIndex((each) =>
    matches(each.element, 'ul, ol, [role=menu], [class*=menu], [class*=dropdown]'),
  );
  const inner = above[list];
  const holder = above.find(({facts}) => facts.role === 'row') ?? (inner && above[list + 1]);
  if (!holder) return undefined;
  const [opener] = collect(holder, (each) => /^(link|button|menuitem)$/.test(each.facts.role) || isOperable(each));
  const isInList = holder.facts.role !== 'row' && !!opener && !!inner?.element.contains(opener.element);
  if (!opener || opener === node || isInList) return undefined;
  // The text around it now includes what it has brought out.
  return {...subjectOf(opener.element).element, context: undefined};
}
