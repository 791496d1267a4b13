// Site access: what was granted to whom, and changing it.
import {useState} from 'preact/hooks';
import {ACCESSES, type Access, type Allowance, type Grant} from '../../shared/consent/policy';
import type {PopupState} from '../../shared/popup/messages';
import {siteMatches, typedSite} from '../../shared/popup/typed-site';
import {Empty, Search, shortSite, Site, Time, Values} from './parts';
import {Logins} from './secrets/logins';
import {offerUndo} from './undo';
import {ACCESS_WORDS, POWER_WORDS} from './wording';
import {askWorker, order, reportFailure} from './worker';

const SEARCHABLE_FROM = 6;
const whom = ({agent}: Grant | Allowance) => agent ?? 'Every agent';

function AccessSelect({label, value, choose}: {label: string; value: Access; choose: (access: Access) => void}) {
  return (
    <select aria-label={label} value={value} onChange={({currentTarget}) => choose(currentTarget.value as Access)}>
      {ACCESSES.map((access) => (
        <option key={access} value={access}>
          {ACCESS_WORDS[access].name}
        </option>
      ))}
    </select>
  );
}

const allowedBy = (rule: Grant | Allowance) =>
  'power' in rule
    ? [POWER_WORDS[rule.power].name, rule.request].filter(Boolean).join(': ')
    : ACCESS_WORDS[rule.access].name;

async function forget(rule: Grant | Allowance) {
  const gone = await askWorker('forgetUndoably', rule);
  offerUndo(`Forgot “${allowedBy(rule)}” on ${shortSite(rule.origin)}.`, () => askWorker('restoreRules', gone));
}

function RuleLine({rule}: {rule: Grant | Allowance}) {
  const label = `${whom(rule)} on ${rule.origin}`;
  return (
    <li class="spread rule">
      <bdi class="clipped">{whom(rule)}</bdi>
      {'power' in rule ? (
        <span class="muted">{allowedBy(rule)}</span>
      ) : rule.until ? (
        <span class="muted">
          {ACCESS_WORDS[rule.access].name} until <Time at={rule.until} />
        </span>
      ) : (
        <AccessSelect
          label={`Access for ${label}`}
          value={rule.access}
          choose={(access) => order('grant', {...rule, access})}
        />
      )}
      <button
        aria-label={`Forget: ${'power' in rule && rule.request ? `${rule.request} for ` : ''}${label}`}
        onClick={() => reportFailure(forget(rule))}
      >
        Forget
      </button>
    </li>
  );
}

function AddSite() {
  const [written, write] = useState('');
  const [access, setAccess] = useState<Access>('review');
  const [problem, setProblem] = useState('');
  const submit = (event: Event) => {
    event.preventDefault();
    const origin = typedSite(written);
    setProblem(origin ? '' : 'Give one http or https site, such as example.com or localhost:3000.');
    if (!origin) return;
    order('grant', {origin, access});
    write('');
  };
  return (
    <form class="card" onSubmit={submit}>
      <h3>Set a site for every agent</h3>
      <div class="buttons">
        <input
          aria-label="Site"
          placeholder="example.com"
          value={written}
          onInput={({currentTarget}) => write(currentTarget.value)}
        />
        <AccessSelect label="Access" value={access} choose={setAccess} />
        <button class="primary">Add</button>
      </div>
      {problem && (
        <p class="warning" role="alert">
          {problem}
        </p>
      )}
      <p class="muted">{ACCESS_WORDS[access].meaning}</p>
      <details>
        <summary class="muted">What each kind of access allows</summary>
        <Values values={ACCESSES.map((each) => ({name: ACCESS_WORDS[each].name, value: ACCESS_WORDS[each].meaning}))} />
      </details>
    </form>
  );
}

export function SitesView({policy: {grants, allowances}}: PopupState) {
  const [search, setSearch] = useState('');
  const rules = [...grants.filter(({until = Infinity}) => until > Date.now()), ...allowances];
  const sites = [...Map.groupBy(rules, ({origin}) => origin)].sort(([a], [b]) => (a < b ? -1 : 1));
  const found = sites.filter(([origin, own]) => siteMatches(search, origin, [...own.map(whom), ...own.map(allowedBy)]));
  return (
    <>
      {!sites.length && (
        <Empty title="No site has access yet">You are asked the first time that an agent wants one.</Empty>
      )}
      {(sites.length >= SEARCHABLE_FROM || search) && (
        <Search label="Search sites" value={search} onSearch={setSearch} />
      )}
      {sites.length > 0 && !found.length && (
        <Empty title="Nothing matches">Search by site, agent or kind of access.</Empty>
      )}
      {found.map(([origin, own]) => (
        <section key={origin} class="card">
          <h3>
            <Site origin={origin} />
          </h3>
          <ul class="rows">
            {own
              .toSorted((a, b) => (whom(a) < whom(b) ? -1 : 1))
              .map((rule) => (
                <RuleLine key={JSON.stringify({...rule, access: undefined})} rule={rule} />
              ))}
          </ul>
        </section>
      ))}
      <AddSite />
      <Logins />
    </>
  );
}
