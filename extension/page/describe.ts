// Elements as the worker gets them: a line, a handle, and a record of what the agent is being shown.
import type {Line} from '../../shared/view/outline';
import {withoutAges} from '../../shared/view/ages';
import {clip, hash} from '../../shared/text';
import {frameIds, handleOf} from './handles';
import {observer} from './observer';
import {readFacts} from './view/facts';
import {Printer} from './view/lines';
import {textOf} from './view/names';
import {CONTROLS, DIALOGS, LANDMARKS} from './view/roles';
import {rowOf} from './view/rows';
import {ancestry, collect, type ViewNode} from './view/tree';

export interface Shown {
  handle: number;
  /** Its name and the row that it sits in. A ref is stale once this differs. */
  identity: string;
}

export interface ElementSummary extends Line, Shown {
  context?: string;
}

export {rowOf};

const steady = (text: string) => withoutAges(text, document.documentElement.lang);

/** The node's text without what ticks by itself: ages, countdowns and timers. */
export function steadyTextOf(node: ViewNode): string {
  const timers = collect(node, ({facts}) => facts.role === 'timer');
  return steady(timers.reduce((text, timer) => text.replace(textOf(timer), ''), textOf(node)));
}

/** Describes elements at one moment. */
export class Describer extends Printer {
  readonly nodes = observer().mirror.tree.nodes;

  constructor() {
    super(observer().mirror.tree);
  }

  /** Makes do with a node of its own for an element that is not drawn. */
  nodeOf(element: Element): ViewNode {
    const node = this.nodes.get(element);
    if (node?.presence === 'shown') return node;
    const facts = readFacts(element);
    const parts = facts.opaque ? [] : [element.textContent.slice(0, 200)];
    return {
      element,
      facts,
      parts,
      presence: 'shown',
      parent: node?.parent,
      shadow: undefined,
      current: false,
      operable: false,
    };
  }

  shown(node: ViewNode): Shown {
    // A container is the same container whatever comes and goes within it.
    const isNamed = CONTROLS.has(node.facts.role) || !node.facts.role;
    const name = node.facts.role ? this.nameOf(node) : (this.ownLine(node)?.name ?? '');
    const row = isNamed && rowOf(node);
    const around = row ? steadyTextOf(row) : '';
    return {handle: handleOf(node.element), identity: hash(`${node.facts.role}\n${steady(name)}\n${around}`)};
  }

  summarise(element: Element): ElementSummary {
    const node = this.nodeOf(element);
    const line = this.describe(node);
    return {...line, ...this.shown(node), context: this.contextOf(node, line.name)};
  }

  /** The frame that the node holds, where it is one that the worker knows. */
  frameOf = (node: ViewNode) => frameIds.get(node.element);

  private contextOf(node: ViewNode, name: string): string | undefined {
    const row = rowOf(node);
    const text = row && textOf(row);
    if (text && text !== name) return clip(text, 100);
    const group = ancestry(node.parent).find(
      ({facts: {role}}) => LANDMARKS.has(role) || DIALOGS.has(role) || role === 'group',
    );
    return group && clip(this.nameOf(group) || group.facts.role, 100);
  }
}
