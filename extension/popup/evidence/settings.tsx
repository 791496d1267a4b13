// Where the ledger is, how long it is kept, and clearing it. Nothing but this view deletes a record.
import {useState} from 'preact/hooks';
import type {LedgerFacts} from '../../../shared/ledger/services';
import {Values} from '../parts';
import {offerUndo} from '../undo';
import {askWorker, order, reportFailure} from '../worker';
import {Unreadable} from './unreadable';
import {useFresh} from '../use-fresh';

const RETENTIONS = [7, 30, 90, 365];
const sizeOf = (bytes: number) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;

function removeUndoably(removal: Promise<unknown>, done: string) {
  reportFailure(removal.then(() => offerUndo(done, () => askWorker('undoRemoval', null))));
}

function Pictures() {
  const {data} = useFresh(() => askWorker('pictureSettings', null), []);
  if (!data) return null;
  return (
    <section class="card">
      <h3>Pictures</h3>
      <label class="switch">
        <input
          type="checkbox"
          defaultChecked={data.on}
          onChange={({currentTarget}) => order('keepPictures', currentTarget.checked)}
        />
        Keep a small picture of the page at each write and each problem
      </label>
      <p class="muted">
        Secrets are covered. Pictures take {sizeOf(data.bytes)} now, and the oldest go once they pass{' '}
        {sizeOf(data.most_bytes)}.
      </p>
    </section>
  );
}

/** It takes a press of Save, as the arrow keys pass through shorter retentions on the way to a longer one. */
function Retention({days = 0}: {days?: number}) {
  const [chosen, choose] = useState(days);
  const save = (event: Event) => {
    event.preventDefault();
    removeUndoably(askWorker('keep', chosen || null), 'Saved.');
  };
  return (
    <form class="card" onSubmit={save}>
      <h3>How long records are kept</h3>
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
      <p class="muted">
        Older records, claims, pictures and saved files are deleted as soon as you save, and from then on.
      </p>
    </form>
  );
}

function Clear() {
  const [isAsking, setAsking] = useState(false);
  const clear = () => {
    setAsking(false);
    removeUndoably(askWorker('clear', null), 'The ledger was cleared.');
  };
  return (
    <section class="card">
      <h3>Clear</h3>
      <p class="muted">
        Deletes every record and claim from all of your browser profiles, and the pictures, screenshots and PDFs that
        were saved. Undo brings back only the records and claims.
      </p>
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
  if (problem) return <div class="notice bad">The ledger could not be read: {problem}.</div>;
  if (!data) return null;
  return (
    <>
      <section class="card">
        <p>
          The ledger is the record of every action, check and decision. It stays on this computer, with secrets masked.
        </p>
        <Values values={factsOf(data)} />
      </section>
      <Unreadable excluded={data.excluded} folder={data.path} />
      <Pictures />
      <Retention key={data.retention_days} days={data.retention_days} />
      <Clear />
    </>
  );
}
