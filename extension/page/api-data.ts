// What the worker may ask to get a document's text and records out.
import {paneFor} from './act/scroll';
import {optional} from './api-reading';
import {elementOf, handleOf} from './handles';
import {observer} from './observer';
import {markdownOf} from './read/markdown';
import {isPartial, itemsIn, mainCollection} from './read/records';
import {Failure} from '../../shared/request/failure';

function nodeAt(handle?: number | null, how?: {sweep: boolean | 'near'}) {
  const {nodes, root} = observer().sync(how);
  const node = handle ? nodes.get(elementOf(handle)) : root;
  if (!node || node.presence === 'gone') throw new Failure('NOT_ACTIONABLE', 'the target is hidden');
  return node;
}

export const extracting = {
  markdown(within: number | undefined, isTop: boolean) {
    observer().syncLayout();
    return markdownOf(nodeAt(within, {sweep: false}), isTop && !within);
  },

  findCollection(within?: number) {
    const collection = mainCollection(nodeAt(within));
    const pane = collection && paneFor(collection.element, 'down');
    return (
      collection && {
        handle: handleOf(collection.element),
        pane: pane && handleOf(pane),
        isPartial: !!pane && isPartial(collection, pane),
      }
    );
  },

  items: (collection: number, pane?: number) => itemsIn(nodeAt(collection, {sweep: !!pane}), optional(pane)),
};
