// Site access: what was granted to whom, and changing it.
import {useState} from 'preact/hooks';
import {parseAddress} from '../../shared/request/address';
import {ACCESSES, isSite, type Access, type Allowance, type Grant} from '../../shared/consent/policy';
import type {PopupState} from '../../shared/popup/messages';
import {fold} from '../../shared/text';
import {Empty, Search, Site, Time, Values} from './parts';
import {ACCESS_WORDS, POWER_WORDS} from './wording';
import {order} from './worker';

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

function RuleLine({rule}: {rule: Grant | Allowance}) {
  const label = `${whom(rule)} on ${rule.origin}`;
  return (
    <li class="spread">
      <bdi class="clipped">{whom(rule)}</bdi>
      {'power' in rule ? (
        <span class="muted">{POWER_WORDS[rule.power].name}</span>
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
      <button aria-label={`Forget: ${label}`} onClick={() => order('forget', rule)}>
        Forget
      </button>
    </li>
  );
}

function AddSite() {
  const [written, write] = useState('');
  const [access, setAccess] = useState<Access>('ask');
  const [problem, setProblem] = useState('');
  const submit = (event: Event) => {
    event.preventDefault();
    const origin = siteIn(written.trim());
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
      <Values values={Object.values(ACCESS_WORDS).map(({name, meaning}) => ({name, value: meaning}))} />
    </form>
  );
}

/** A pattern would be stored as a host that no page has, and so would grant or forbid nothing. */
function siteIn(written: string): string | undefined {
  const origin = parseAddress(written)?.origin ?? '';
  return isSite(origin) && !/[*%]/.test(origin) ? origin : undefined;
}

export function SitesView({policy: {grants, allowances}}: PopupState) {
  const [search, setSearch] = useState('');
  const rules = [...grants.filter(({until = Infinity}) => until > Date.now()), ...allowances];
  const sites = [...Map.groupBy(rules, ({origin}) => origin)].sort(([a], [b]) => (a < b ? -1 : 1));
  return (
    <>
      {!sites.length && (
        <Empty title="No site has access yet">You are asked the first time that an agent wants one.</Empty>
      )}
      {(sites.length >= SEARCHABLE_FROM || search) && (
        <Search label="Search sites" value={search} onSearch={setSearch} />
      )}
      {sites
        .filter(([origin]) => origin.includes(fold(search)))
        .map(([origin, own]) => (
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
    </>
  );
}
