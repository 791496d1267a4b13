// The secrets that the user has stored for agents to fill in, and storing another.
import {useState} from 'preact/hooks';
import {typedSite} from '../../../shared/popup/typed-site';
import {messageOf} from '../../../shared/request/failure';
import type {StoredSecret} from '../../../shared/secrets/services';
import {Site} from '../parts';
import {offerUndo} from '../undo';
import {useFresh} from '../use-fresh';
import {askWorker, reportFailure} from '../worker';
import './logins.css';

function SecretLine({secret}: {secret: StoredSecret}) {
  const label = `${secret.name} for ${secret.origin}`;
  const remove = async () => {
    await askWorker('forgetSecret', secret);
    offerUndo(`Removed ${label}.`, () => askWorker('restoreSecret', secret));
  };
  return (
    <li class="spread">
      <span class="clipped">
        <bdi>{secret.name}</bdi> <span class="muted">for</span> <Site origin={secret.origin} />
      </span>
      <button aria-label={`Remove: ${label}`} onClick={() => reportFailure(remove())}>
        Remove
      </button>
    </li>
  );
}

function StoreForm() {
  const [problem, setProblem] = useState('');
  const store = async (form: HTMLFormElement) => {
    const {
      site = '',
      name = '',
      value = '',
    } = Object.fromEntries(new FormData(form)) as Partial<Record<string, string>>;
    const origin = typedSite(site);
    if (!origin) throw new Error('Give one http or https site, such as example.com or localhost:3000.');
    await askWorker('storeSecret', {origin, name, value});
    form.reset();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    store(event.currentTarget as HTMLFormElement).then(
      () => setProblem(''),
      (error: unknown) => setProblem(messageOf(error)),
    );
  };
  return (
    <form class="store-secret" autocomplete="off" onSubmit={submit}>
      <label>
        Sign-in address <input name="site" placeholder="example.com" required />
      </label>
      <label>
        Name for agents <input name="name" placeholder="password" required />
      </label>
      <label>
        Secret <input name="value" type="password" autocomplete="new-password" required />
      </label>
      <button class="primary">Store</button>
      {problem && (
        <p class="warning" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

export function Logins() {
  const {data: stored = [], problem} = useFresh(() => askWorker('storedSecrets', null), []);
  return (
    <section class="card" aria-labelledby="logins">
      <h3 id="logins">Stored secrets</h3>
      <p class="muted">
        An agent can fill one in by its name, on its own site only, and is never shown it. Storing a name again replaces
        it.
      </p>
      {problem && <p class="warning">{problem}</p>}
      {stored.length > 0 && (
        <ul class="rows">
          {stored.map((secret) => (
            <SecretLine key={JSON.stringify(secret)} secret={secret} />
          ))}
        </ul>
      )}
      <StoreForm />
    </section>
  );
}
