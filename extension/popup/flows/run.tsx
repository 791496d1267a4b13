// The run that the user started: each row's state, why it stopped, and the ways to go on.
import {useRef, useState} from 'preact/hooks';
import type {PopupRun, WayOn} from '../../../shared/flows/orders';
import type {RowState} from '../../../shared/flows/run-mark';
import {askWorker, reportFailure} from '../worker';
import {CSV_TYPES, download, readPicked} from './files';

const ROWS_AT_ONCE = 100;
const ROW_LOOKS: Record<RowState, [words: string, tone: string]> = {
  done: ['done', 'good'],
  failed: ['failed', 'bad'],
  running: ['running', 'warn'],
  not_run: ['not run', ''],
};
const TITLES: Record<PopupRun['state'], string> = {
  running: 'Running',
  pausing: 'Pausing',
  paused: 'Paused',
  stopped: 'Stopped',
  refused: 'Could not run',
  done: 'Finished',
};
const WAYS: Record<WayOn, string> = {
  retry: 'Try the row again',
  skip: 'Skip the row',
  resume: 'Go on from there',
  restart: 'Start from the first row',
  ignore: 'Run without those columns',
};

const asSentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function tally(rows: PopupRun['rows']): string {
  const states = ['done', 'failed', 'not_run'] as const;
  const counts = states.map(
    (state) => [rows.filter((row) => row.state === state).length, ROW_LOOKS[state][0]] as const,
  );
  return counts.flatMap(([amount, words]) => (amount ? `${amount} ${words}` : [])).join(', ');
}

function Row({row, label, state, problem, answer, read = {}}: PopupRun['rows'][number]) {
  const [words, tone] = ROW_LOOKS[state];
  const found = Object.entries(read).map(([column, value]) => `${column}: ${value}`);
  const detail = problem ? asSentence(problem) : found.join(', ') || answer;
  return (
    <li>
      <div class="spread">
        <span class="clipped">
          <span class="muted">{row}</span> <bdi>{label}</bdi>
        </span>
        <span class={`chip ${tone}`}>{words}</span>
      </div>
      {detail && <p class={problem ? 'flow-problem' : 'muted clipped'}>{detail}</p>}
    </li>
  );
}

function Rows({rows}: Pick<PopupRun, 'rows'>) {
  const [chosen, choose] = useState<number>();
  const reached = rows.findLastIndex(({state}) => state !== 'not_run');
  const from = chosen ?? Math.max(0, reached - (reached % ROWS_AT_ONCE));
  const starts = Array.from({length: Math.ceil(rows.length / ROWS_AT_ONCE)}, (_, page) => page * ROWS_AT_ONCE);
  return (
    <>
      {starts.length > 1 && (
        <select
          aria-label="Rows to show"
          value={from}
          onChange={({currentTarget}) => choose(Number(currentTarget.value))}
        >
          {starts.map((start) => (
            <option key={start} value={start}>
              Rows {start + 1} to {Math.min(start + ROWS_AT_ONCE, rows.length)}
            </option>
          ))}
        </select>
      )}
      <ol class="rows" aria-label="Rows">
        {rows.slice(from, from + ROWS_AT_ONCE).map((row) => (
          <Row key={row.row} {...row} />
        ))}
      </ol>
    </>
  );
}

export function RunCard({run, refresh}: {run: PopupRun; refresh: () => void}) {
  const {flow, file, state, problem, waysOn, rows} = run;
  const mended = useRef<HTMLInputElement>(null);
  const isOver = state !== 'running' && state !== 'pausing';
  const act = (work: Promise<unknown>) => reportFailure(work.then(refresh));
  const goOn = async (way: WayOn) => askWorker('continueRun', {way, csv: await readPicked(mended.current)});
  const saveResults = async () => download(`${flow} results.csv`, await askWorker('readResults', null));
  return (
    <section class="card" aria-label="Run">
      <div class="spread">
        <h3>
          {TITLES[state]}: <bdi>{flow}</bdi>
        </h3>
        {isOver ? (
          <button onClick={() => act(askWorker('dismissRun', null))}>Close</button>
        ) : (
          <button disabled={state === 'pausing'} onClick={() => act(askWorker('pauseRun', null))}>
            Pause
          </button>
        )}
      </div>
      <p class="muted" role="status">
        {[file, tally(rows)].filter(Boolean).join(': ')}
      </p>
      {problem && <p class="warning">{asSentence(problem)}</p>}
      {file && waysOn.includes('retry') && (
        <label class="flow-field">
          If you have mended the row, choose the file again
          <input type="file" accept={CSV_TYPES} ref={mended} />
        </label>
      )}
      {isOver && (
        <div class="buttons">
          {waysOn.map((way) => (
            <button key={way} onClick={() => act(goOn(way))}>
              {WAYS[way]}
            </button>
          ))}
          {rows.length > 0 && <button onClick={() => act(saveResults())}>Save the results</button>}
        </div>
      )}
      <Rows rows={rows} />
    </section>
  );
}
