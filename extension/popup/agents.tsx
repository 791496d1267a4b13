// Who has which tab, and tabs changing hands.
import {isPopupAgent} from '../../shared/flows/orders';
import type {PopupState, TabState} from '../../shared/popup/messages';
import {HandOver} from './hand-over';
import {Empty} from './parts';
import {offerUndo} from './undo';
import {askWorker, order, reportFailure} from './worker';

async function takeBack({id: tab, title, url, agent = ''}: TabState, hasEnded?: boolean) {
  await askWorker('takeBack', {tab});
  if (!hasEnded) offerUndo(`Took back “${title || url}”.`, () => askWorker('handOver', {tab, agent}));
}

function TabLine({hasEnded, ...state}: TabState & {hasEnded?: boolean}) {
  const {id: tab, title, url, agent, isCurrent, isBlocked, isDraft} = state;
  return (
    <li class="spread wrapping">
      <div>
        <button class="link clipped" onClick={() => order('show', {tab})}>
          {title || url}
        </button>
        <div class="clipped muted">{url}</div>
        {agent && isCurrent && !hasEnded && <span class="chip plain">current</span>}{' '}
        {isBlocked && <span class="chip warn">writes blocked</span>}
      </div>
      {isBlocked && !isDraft && <button onClick={() => order('unblock', {tab})}>Unblock</button>}
      {agent && (
        <button onClick={() => reportFailure(takeBack(state, hasEnded))}>
          {isBlocked ? 'Take back and unblock' : 'Take back'}
        </button>
      )}
    </li>
  );
}

interface ListProps {
  title: string;
  remark?: string;
  tabs: TabState[];
  /** The agents of these tabs are gone. */
  hasEnded?: boolean;
}

function TabList({title, remark, tabs, hasEnded}: ListProps) {
  return (
    <section class="card">
      <div class="spread">
        <h3>{title}</h3>
        <span class="muted">{remark}</span>
      </div>
      <ul class="rows">
        {tabs.map((tab) => (
          <TabLine key={tab.id} {...tab} hasEnded={hasEnded} />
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

export function AgentsView({agents, tabs}: PopupState) {
  const names = agents.map(({name}) => name);
  const own = tabs.filter(({agent}) => agent === undefined);
  const blocked = own.filter(({isBlocked}) => isBlocked);
  const leftOpen = tabs.filter(({agent}) => agent !== undefined && !names.includes(agent));
  return (
    <>
      {!agents.length && <Empty title="No agent is connected">Each appears here with the tabs that it holds.</Empty>}
      {agents.map(({name, running}) => {
        const held = tabs.filter(({agent}) => agent === name);
        const remark = running.length ? 'working' : held.length ? 'idle' : 'no tabs';
        return <TabList key={name} title={name} remark={remark} tabs={held} />;
      })}
      {leftOpen.length > 0 && <TabList title="Left open by agents that have ended" tabs={leftOpen} hasEnded />}
      {blocked.length > 0 && <TabList title="Opened from a blocked tab" tabs={blocked} />}
      <HandOver tabs={own} names={names.filter((name) => !isPopupAgent(name))} />
    </>
  );
}
