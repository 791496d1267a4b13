import {useState} from 'preact/hooks';
import {LIMITS} from '../../shared/limits';
import type {TabState} from '../../shared/popup/messages';
import {offerUndo} from './undo';
import {askWorker, reportFailure} from './worker';

/** Chrome gives no tab this id. */
const NO_TAB = -1;

async function handOver({id: tab, title, url}: TabState, agent: string) {
  await askWorker('handOver', {tab, agent});
  offerUndo(`Handed “${title || url}” to ${agent}.`, () => askWorker('takeBack', {tab}));
}

export function HandOver({tabs, names}: {tabs: TabState[]; names: string[]}) {
  const [chosen, choose] = useState<number>();
  const [typed, type] = useState<string>();
  const agent = typed ?? names.at(-1) ?? '';
  const suggested = tabs.find(({isCurrent}) => isCurrent) ?? tabs[0];
  const tab = chosen === undefined ? suggested : tabs.find(({id}) => id === chosen);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!tab) return;
    // The next tab must be chosen, so that a second Enter gives none away.
    choose(NO_TAB);
    reportFailure(handOver(tab, agent.trim()));
  };
  return (
    <form class="card" onSubmit={submit}>
      <h3>Hand over a tab</h3>
      <p class="muted">An agent sees only the tabs that it opened and those that you hand to it.</p>
      {tabs.length ? (
        <>
          <select
            aria-label="Tab"
            value={tab?.id ?? NO_TAB}
            onChange={({currentTarget}) => choose(Number(currentTarget.value))}
          >
            {!tab && <option value={NO_TAB}>Choose a tab…</option>}
            {tabs.map(({id, title, url}) => (
              <option key={id} value={id}>
                {title} ({URL.parse(url)?.host})
              </option>
            ))}
          </select>
          <div class="buttons">
            <input
              aria-label="Agent"
              placeholder="The agent's name"
              list="agent-names"
              required
              pattern=".*\S.*"
              maxLength={LIMITS.agentNameChars}
              value={agent}
              onInput={({currentTarget}) => type(currentTarget.value)}
            />
            <button class="primary" disabled={!tab}>
              Hand over
            </button>
          </div>
          <datalist id="agent-names">
            {names.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </>
      ) : (
        <p>You have no web page of your own open.</p>
      )}
    </form>
  );
}
