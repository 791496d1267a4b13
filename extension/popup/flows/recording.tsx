// Teaching by showing: the card with Record, and the bar with Done, which shows in every view.
import {useState} from 'preact/hooks';
import type {RecordingState} from '../../../shared/flows/orders';
import type {SavedFlow} from '../../../shared/flows/results';
import type {PopupState} from '../../../shared/popup/messages';
import {count} from '../../../shared/text';
import {Site} from '../parts';
import {askWorker, order, reportFailure} from '../worker';
import './flows.css';

export function RecordCard({tabs, recording}: Pick<PopupState, 'tabs'> & {recording?: RecordingState}) {
  const own = tabs.filter(({agent}) => !agent);
  const [chosen, choose] = useState<number>();
  const tab = own.find(({id}) => id === chosen) ?? own.find(({isCurrent}) => isCurrent) ?? own[0];
  if (recording)
    return (
      <p class="muted">Do the job in the tab with the red border, wait for the app's answer, and then press Done.</p>
    );
  return (
    <section class="card">
      <h3>Teach a job by doing it once</h3>
      <p class="muted">
        Press Record, do the job in your tab, then come back and press Done. What you type becomes the flow's
        parameters. Passwords and card numbers are not kept.
      </p>
      {tab ? (
        <div class="spread">
          <select
            aria-label="Tab to record"
            value={tab.id}
            onChange={({currentTarget}) => choose(Number(currentTarget.value))}
          >
            {own.map(({id, title, url}) => (
              <option key={id} value={id}>
                {title || url}
              </option>
            ))}
          </select>
          <button class="primary" onClick={() => order('startRecording', {tab: tab.id})}>
            Record
          </button>
        </div>
      ) : (
        <p>Open the page where the job starts.</p>
      )}
    </section>
  );
}

/** `order=1042; shop=Leeds` */
function parseNamedValues(text: string): Record<string, string> {
  const pairs = text.split(';').filter((pair) => pair.trim());
  return Object.fromEntries(
    pairs.map((pair) => {
      const [name = '', ...value] = pair.split('=');
      return [name.trim(), value.join('=').trim()];
    }),
  );
}

function SavedNotice({saved, close}: {saved: SavedFlow & {name: string}; close: () => void}) {
  const parameters = saved.parameters.filter((name) => name !== 'site');
  return (
    <div class={`notice flow-bar ${saved.left_out ? 'warn' : ''}`} role="status">
      <div class="spread">
        <strong>
          Saved{' '}
          <q>
            <bdi>{saved.name}</bdi>
          </q>
          , with {count(saved.steps, 'step')}
        </strong>
        <button onClick={close}>OK</button>
      </div>
      <p>
        {parameters.length ? `It takes ${parameters.join(', ')}. ` : ''}You can run it under Flows, and so can your
        agents.
      </p>
      {saved.left_out && <p>Left out: {saved.left_out.join('; ')}.</p>}
    </div>
  );
}

export function RecordingBar({recording}: {recording?: RecordingState}) {
  const [saved, setSaved] = useState<SavedFlow & {name: string}>();
  const [isDiscarding, setDiscarding] = useState(false);
  if (!recording) return saved ? <SavedNotice saved={saved} close={() => setSaved(undefined)} /> : null;

  const finish = (event: SubmitEvent) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>;
    const name = fields.name?.trim() ?? '';
    const finished = askWorker('finishRecording', {name, parameters: parseNamedValues(fields.varying ?? '')});
    reportFailure(finished.then((flow) => setSaved({...flow, name})));
  };
  const discard = () => {
    setDiscarding(false);
    setSaved(undefined);
    order('discardRecording', null);
  };
  return (
    <form class="notice bad flow-bar" aria-label="Recording" onSubmit={finish}>
      <div class="spread">
        <strong class="recording-title">
          Recording on <Site origin={recording.site} />
        </strong>
        <span>{count(recording.steps, 'step')}</span>
      </div>
      <div class="buttons">
        <input name="name" aria-label="Name of the flow" placeholder="Name of the flow" required maxLength={80} />
        <button class="primary">Done</button>
        <button type="button" aria-expanded={isDiscarding} onClick={() => setDiscarding(!isDiscarding)}>
          Discard…
        </button>
      </div>
      {isDiscarding && (
        <div class="spread">
          <span>The recorded steps will be lost.</span>
          <button type="button" class="danger" onClick={discard}>
            Discard them
          </button>
        </div>
      )}
      <details>
        <summary>Did you open a record that will differ each time?</summary>
        <label class="flow-field">
          Name the value that stood in its address or its row.
          <input name="varying" placeholder="order=1042; shop=Leeds" />
        </label>
      </details>
    </form>
  );
}
