// A stretch of work: a summary that opens to its rows.
import type {ActivityPage, RunSummary, ShownStretch, StretchView} from '../../../shared/ledger/rows/types';
import {count} from '../../../shared/text';
import {Icon} from '../icons';
import {Site} from '../parts';
import {Period} from '../time';
import {listItems} from './list';
import {ActivityRow} from './row';

const MORE_ROWS = 100;

function RunRows({ranges}: RunSummary) {
  return (
    <>
      <span class="run-bar">
        {ranges.map(({state, rows, words}) => (
          <span key={words} class={state} style={{flexGrow: rows}} />
        ))}
      </span>
      <span>{ranges.map(({words}) => words).join(' · ')}</span>
    </>
  );
}

function Summary({stretch, isPartial}: Pick<Props, 'stretch' | 'isPartial'>) {
  const {agent, site, from, to, counts, sent, problems, latestProblem, run, rows} = stretch;
  const showsProblem = rows?.first.some(({isProblem}) => isProblem);
  const name = <bdi>{agent ?? 'Your decisions'}</bdi>;
  return (
    <>
      <Icon name="chevron" />
      <span class="who">
        {run ? (
          <>
            Flow{' '}
            <q>
              <bdi>{run.flow}</bdi>
            </q>
          </>
        ) : (
          name
        )}
        {site && (
          <span class="where">
            {' '}
            on <Site origin={site} />
          </span>
        )}
      </span>
      {agent && (problems > 0 || !isPartial) && (
        <span class={`chip ${problems ? 'bad' : 'good'}`}>{problems ? count(problems, 'problem') : 'No problems'}</span>
      )}
      <span class="sums">
        <span class="muted">
          <Period from={from} to={to} /> · {counts}
          {run && <> by {name}</>}
        </span>
        {run && <RunRows {...run} />}
        {sent && <span class="clipped">{sent}</span>}
        {!showsProblem && latestProblem && <span class="latest-problem">{latestProblem}</span>}
      </span>
    </>
  );
}

interface Props extends Pick<ActivityPage, 'details' | 'isPartial'> {
  stretch: ShownStretch;
  view?: StretchView;
  openRows: string[];
  /** Whatever the user does in a stretch keeps it open, unless `view` closes it. */
  change: (view: StretchView, openRows?: string[]) => void;
}

export function StretchCard({stretch, view = {}, openRows, details, isPartial, change}: Props) {
  const {rows, readings} = stretch;
  const toggleRow = (id: string) =>
    change({}, openRows.includes(id) ? openRows.filter((each) => each !== id) : [...openRows, id]);
  return (
    <li class="stretch">
      <h3>
        <button class="stretch-head" aria-expanded={!!rows} onClick={() => change({isOpen: !rows})}>
          <Summary stretch={stretch} isPartial={isPartial} />
        </button>
      </h3>
      {rows && (
        <ol class="entries">
          {listItems({
            list: rows,
            draw: (row) => (
              <ActivityRow
                key={row.id}
                row={row}
                details={details[row.id]}
                isOpen={openRows.includes(row.id)}
                toggle={() => toggleRow(row.id)}
              />
            ),
            moreLabel: 'Show more',
            showMore: () => change({rows: 2 * rows.first.length + MORE_ROWS}),
          })}
          {readings > 0 && (
            <li class="more-line">
              <button class="link" onClick={() => change({showsReadings: !view.showsReadings})}>
                {view.showsReadings ? 'Hide' : 'Show'} {count(readings, 'reading')} of the page
              </button>
            </li>
          )}
        </ol>
      )}
    </li>
  );
}
