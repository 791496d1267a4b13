// Where the ledger is, how long it is kept, and clearing it. Nothing but this view deletes a record.
import {useState} from 'preact/hooks';
import {messageOf} from '../../../shared/request/failure';
import type {LedgerFacts} from '../../../shared/ledger/services';
import {Values} from '../parts';
import {askWorker} from '../worker';
import {Unreadable} from './unreadable';
import {useFresh} from '../use-fresh';

type Attempt = (work: Promise<unknown>, done: string) => void;

const RETENTIONS = [7, 30, 90, 365];
const sizeOf = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** It takes a press of Save, as the arrow keys pass through shorter retentions on the way to a longer one. */
function Retention({days = 0, attempt}: {days?: number; attempt: Attempt}) {
  const [chosen, choose] = useState(days);
  const save = (event: Event) => {
    event.preventDefault();
    attempt(askWorker('keep', chosen || null), 'Saved.');
  };
  return (
    <form class="card" onSubmit={save}>
      <h3>Retention</h3>
      <div class="buttons">
        <select aria-label="Keep records" value={chosen} onChange={({currentTarget}) => choose(+currentTarget.value)}>
          {[...new Set([0, ...RETENTIONS, days])].map((each) => (
            <option key={each} value={each}>
              {each ? `Keep records for ${each} days` : 'Keep records until I clear them'}
            </option>
          ))}
        </select>
        <button disabled={chosen === days}>Save</button>
      </div>
      <p class="muted">Older records and claims are deleted as soon as you save, and from then on.</p>
    </form>
  );
}

function Clear({attempt}: {attempt: Attempt}) {
  const [isAsking, setAsking] = useState(false);
  const clear = () => {
    setAsking(false);
    attempt(askWorker('clear', null), 'The ledger was cleared.');
  };
  return (
    <section class="card">
      <h3>Clear</h3>
      <p class="muted">Deletes every record and claim, from all of your browser profiles. It cannot be undone.</p>
      <div class="buttons">
        <button onClick={() => setAsking(!isAsking)}>{isAsking ? 'Keep it' : 'Clear the ledger…'}</button>
        {isAsking && (
          <button class="danger" onClick={clear}>
            Delete everything
          </button>
        )}
      </div>
    </section>
  );
}

const factsOf = ({path, bytes, oldest = 'none'}: LedgerFacts) =>
  Object.entries({Folder: path, Size: sizeOf(bytes), 'Oldest record': oldest}).map(([name, value]) => ({name, value}));

export function LedgerSettings() {
  const {data, problem} = useFresh(() => askWorker('facts', null), []);
  const [outcome, setOutcome] = useState({text: '', failed: false});
  const attempt: Attempt = (work, done) =>
    void work.then(
      () => setOutcome({text: done, failed: false}),
      (error: unknown) => setOutcome({text: `That did not work: ${messageOf(error)}.`, failed: true}),
    );
  if (problem) return <div class="notice bad">The ledger could not be read: {problem}.</div>;
  if (!data) return null;
  return (
    <>
      <section class="card">
        <p>Every action, check and decision is recorded on this computer, with secrets masked.</p>
        <Values values={factsOf(data)} />
      </section>
      <Unreadable excluded={data.excluded} folder={data.path} />
      <Retention days={data.retention_days} attempt={attempt} />
      <Clear attempt={attempt} />
      <p role="status" class={outcome.failed ? 'notice bad' : 'muted'}>
        {outcome.text}
      </p>
    </>
  );
}
