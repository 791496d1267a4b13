// The Flows view: the run in hand, the saved flows, and Record.
import {useRef, useState} from 'preact/hooks';
import type {FlowDetails, RecordingState} from '../../../shared/flows/orders';
import type {PopupState} from '../../../shared/popup/messages';
import {count} from '../../../shared/text';
import {Site} from '../parts';
import {offerUndo} from '../undo';
import {useFresh} from '../use-fresh';
import {askWorker, reportFailure} from '../worker';
import {CSV_TYPES, readPicked} from './files';
import {RecordCard} from './recording';
import {RunCard} from './run';

interface FlowProps {
  flow: FlowDetails;
  refresh: () => void;
}

function RunForm({flow: {name, parameters = [], defaults = {}}, refresh}: FlowProps) {
  const file = useRef<HTMLInputElement>(null);
  const [hasFile, setHasFile] = useState(false);
  const columns = parameters.flatMap((each) => (each.secret ? [] : each.name));
  const start = async (form: HTMLFormElement) => {
    const typed = [...new FormData(form)].filter((entry): entry is [string, string] => entry[1] !== '');
    await askWorker('startRun', {flow: name, values: Object.fromEntries(typed), csv: await readPicked(file.current)});
    form.closest('details')?.removeAttribute('open');
    refresh();
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    reportFailure(start(event.target as HTMLFormElement));
  };
  return (
    <form class="flow-form" onSubmit={submit}>
      {columns.length > 0 && (
        <label class="flow-field">
          <span>
            A CSV file, with any of the columns <code>{columns.join(', ')}</code>
          </span>
          <input
            type="file"
            accept={CSV_TYPES}
            ref={file}
            onChange={({currentTarget}) => setHasFile(!!currentTarget.value)}
          />
        </label>
      )}
      {columns.length > 0 && (
        <p class="muted">{hasFile ? 'For what has no column, in every row:' : 'Or run it once, with:'}</p>
      )}
      {parameters.map(({name: parameter, secret}) => (
        <label class="flow-value" key={parameter}>
          <span class="clipped">{parameter}</span>
          <input
            name={parameter}
            {...(secret ? {type: 'password'} : {type: 'text'})}
            autocomplete="off"
            placeholder={secret ? 'The stored secret of this name' : defaults[parameter]}
          />
        </label>
      ))}
      <div class="buttons">
        <button class="primary">{hasFile ? 'Run for each row' : 'Run once'}</button>
      </div>
    </form>
  );
}

function SavedFlow({flow, refresh}: FlowProps) {
  const {name, site, steps = 0, problem, outline = []} = flow;
  const remove = async () => {
    const text = await askWorker('deleteFlow', name);
    offerUndo(`Deleted ${name}.`, () => askWorker('restoreFlow', {name, text}).then(refresh));
    refresh();
  };
  return (
    <li>
      <details>
        <summary>
          <strong class="clipped">{name}</strong>
          <span class="muted clipped">
            {problem ? 'Cannot be run' : count(steps, 'step')}{' '}
            {site && (
              <>
                on <Site origin={site} />
              </>
            )}
          </span>
        </summary>
        <div class="opened">
          {problem ? <p class="warning">{problem}</p> : <RunForm flow={flow} refresh={refresh} />}
          {outline.length > 0 && (
            <details class="flow-steps">
              <summary>Its steps</summary>
              <ol class="lines">
                {outline.map((step, index) => (
                  <li key={index}>{step}</li>
                ))}
              </ol>
            </details>
          )}
          <div class="buttons">
            <button class="danger" aria-label={`Delete ${name}`} onClick={() => reportFailure(remove())}>
              Delete
            </button>
          </div>
        </div>
      </details>
    </li>
  );
}

export function FlowsView({tabs, recording, connection}: PopupState & {recording?: RecordingState}) {
  const [orders, setOrders] = useState(0);
  const refresh = () => setOrders((given) => given + 1);
  const inputs = [orders, connection.connected, !recording];
  const {data: flows = [], problem} = useFresh(() => askWorker('listFlows', null), inputs);
  const {data: run} = useFresh(() => askWorker('readRun', null), inputs);
  return (
    <>
      {run && <RunCard run={run} refresh={refresh} />}
      <RecordCard tabs={tabs} recording={recording} />
      {problem && <p class="warning">The flows cannot be read: {problem}.</p>}
      {flows.length > 0 && (
        <section>
          <h3 class="group">Saved flows</h3>
          <ul class="rows">
            {flows.map((flow) => (
              <SavedFlow key={flow.name} flow={flow} refresh={refresh} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
