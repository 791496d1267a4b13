// What agents did and what the user decided, as it happens.
import {useState} from 'preact/hooks';
import type {Filter, ShownStretch, StretchView} from '../../../shared/ledger/rows/types';
import type {PopupState} from '../../../shared/popup/messages';
import {Empty} from '../parts';
import {Filters} from './filters';
import {listItems} from './list';
import {StretchCard} from './stretch';
import {FIRST_QUERY, useActivity} from './use-activity';
import {Welcome} from './welcome';

const MORE_STRETCHES = 30;

export function ActivityView({connection}: PopupState) {
  const [query, setQuery] = useState(FIRST_QUERY);
  const {page, problem} = useActivity(query);
  const {filter, oldestFirst, limit, views, openRows} = query;
  if (connection.error) {
    return (
      <Empty title="Activity cannot be shown now">
        Nothing is lost. It appears again once tabwitness is connected.
      </Empty>
    );
  }
  if (problem && connection.connected) return <div class="notice bad">The activity could not be read: {problem}.</div>;
  if (!page) return null;

  const isEmpty = !page.stretches.first.length && !page.isPartial;
  // Until the first filter is set, an empty page means an empty ledger.
  if (isEmpty && query === FIRST_QUERY) return <Welcome />;

  const refilter = (changed: Filter, order?: boolean) =>
    setQuery({...FIRST_QUERY, filter: changed, oldestFirst: order});
  const draw = (stretch: ShownStretch) => {
    const {id} = stretch;
    const change = (view: StretchView, rows = openRows) =>
      setQuery({...query, views: {...views, [id]: {...views[id], isOpen: true, ...view}}, openRows: rows});
    return (
      <StretchCard
        key={id}
        stretch={stretch}
        view={views[id]}
        openRows={openRows}
        details={page.details}
        isPartial={page.isPartial}
        change={change}
      />
    );
  };
  return (
    <>
      <Filters {...page} filter={filter} oldestFirst={oldestFirst} change={refilter} />
      {isEmpty && (
        <Empty title="Nothing matches">
          Search for any words that a row shows, in any order.
          <button onClick={() => refilter({})}>Show everything</button>
        </Empty>
      )}
      <ol class="timeline">
        {listItems({
          list: page.stretches,
          draw,
          moreLabel: oldestFirst ? 'Show newer' : 'Show older',
          showMore: () => setQuery({...query, limit: 2 * limit + MORE_STRETCHES}),
        })}
      </ol>
    </>
  );
}
