// Who has which tab, and tabs changing hands.
import {useState} from 'preact/hooks';
import {LIMITS} from '../../shared/limits';
import type {PopupState, TabState} from '../../shared/popup/messages';
import {Empty} from './parts';
import {order} from './worker';

function TabLine({id: tab, title, url, agent, isCurrent, isBlocked, isDraft}: TabState) {
  return (
    <li class="spread">
      <div>
        <button class="link clipped" onClick={() => order('show', {tab})}>
          {title || url}
        </button>
        <div class="clipped muted">{url}</div>
        {agent && isCurrent && <span class="chip plain">current</span>}{' '}
        {isBlocked && <span class="chip warn">writes blocked</span>}
      </div>
      {isBlocked && !isDraft && <button onClick={() => order('unblock', {tab})}>Unblock</button>}
      {agent && (
        <button onClick={() => order('takeBack', {tab})}>{isBlocked ? 'Take back and unblock' : 'Take back'}</button>
      )}
    </li>
  );
}

function TabList({title, remark, tabs}: {title: string; remark?: string; tabs: TabState[]}) {
  return (
    <section class="card">
      <div class="spread">
        <h3>{title}</h3>
        <span class="muted">{remark}</span>
      </div>
      <ul class="rows">
        {tabs.map((tab) => (
          <TabLine key={tab.id} {...tab} />
        ))}
      </ul>
      {tabs.some(({isBlocked}) => isBlocked) && (
        <p class="muted">
          The block also holds this site's service workers, in any tab. Once you lift it, the page may send what it has
          queued.
        </p>
      )}
    </section>
  );
}

function HandOver({tabs, names}: {tabs: TabState[]; names: string[]}) {
  const [chosen, choose] = useState<number>();
  const [typed, type] = useState<string>();
  const agent = typed ?? names[0] ?? '';
  const tab = tabs.find(({id}) => id === chosen) ?? tabs.find(({isCurrent}) => isCurrent) ?? tabs[0];
  const submit = (event: Event) => {
    event.preventDefault();
    if (tab) order('handOver', {tab: tab.id, agent: agent.trim()});
  };
  return (
    <form class="card" onSubmit={submit}>
      <h3>Hand over a tab</h3>
      <p class="muted">An agent sees only the tabs that it opened and those that you hand to it.</p>
      {tab ? (
        <>
          <select aria-label="Tab" value={tab.id} onChange={({currentTarget}) => choose(Number(currentTarget.value))}>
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
            <button class="primary">Hand over</button>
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

export function AgentsView({agents, tabs}: PopupState) {
  const own = tabs.filter(({agent}) => agent === undefined);
  const blocked = own.filter(({isBlocked}) => isBlocked);
  return (
    <>
      {!agents.length && (
        <Empty title="No agent has connected yet">Each appears here with the tabs that it holds.</Empty>
      )}
      {agents.map(({name, running}) => {
        const held = tabs.filter(({agent}) => agent === name);
        const remark = running.length ? `running ${running.join(', ')}` : held.length ? 'idle' : 'no tabs';
        return <TabList key={name} title={name} remark={remark} tabs={held} />;
      })}
      {blocked.length > 0 && <TabList title="Opened from a draft" tabs={blocked} />}
      <HandOver tabs={own} names={agents.map(({name}) => name)} />
    </>
  );
}
