import type {JSX} from 'preact';
import type {Listed} from '../../../shared/ledger/rows/types';

interface Props<Item> {
  list: Listed<Item>;
  /** Returns an `li` with a key. */
  draw: (item: Item) => JSX.Element;
  moreLabel: string;
  showMore: () => void;
}

/** All items are siblings, so that an open one keeps its element when newer ones push it past the button. */
export function listItems<Item>({list: {first, hidden, kept}, draw, moreLabel, showMore}: Props<Item>) {
  const more = (
    <li key="more" class="more-line">
      <button class="link" onClick={showMore}>
        {moreLabel} ({hidden})
      </button>
    </li>
  );
  return [...first.map(draw), ...(hidden ? [more] : []), ...kept.map(draw)];
}
