import type {ComponentChildren} from 'preact';
import {useRef, useState} from 'preact/hooks';
import type {PopupState} from '../../shared/popup/messages';
import {AgentsView} from './agents';
import {CommandsView} from './commands';
import {ClaimsView} from './evidence/claims';
import {LedgerSettings} from './evidence/settings';
import {Header, Notices} from './header';
import {Queue} from './queue';
import {SitesView} from './sites';
import {TimelineView} from './timeline';

const VIEWS = {
  Activity: () => <TimelineView />,
  Claims: () => <ClaimsView />,
  Agents: (state) => <AgentsView {...state} />,
  Sites: (state) => <SitesView {...state} />,
  Commands: () => <CommandsView />,
  Ledger: () => <LedgerSettings />,
} satisfies Record<string, (state: PopupState) => ComponentChildren>;

type ViewName = keyof typeof VIEWS;
const NAMES = Object.keys(VIEWS) as ViewName[];

function ViewTabs({current, choose}: {current: ViewName; choose: (name: ViewName) => void}) {
  const list = useRef<HTMLDivElement>(null);
  const move = ({key}: KeyboardEvent) => {
    const at = NAMES.indexOf(current);
    const to = {ArrowRight: (at + 1) % NAMES.length, ArrowLeft: at - 1, Home: 0, End: -1}[key];
    const name = to === undefined ? undefined : NAMES.at(to);
    if (!name) return;
    choose(name);
    list.current?.querySelector<HTMLElement>(`#tab-${name}`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" ref={list} onKeyDown={move}>
      {NAMES.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === current}
          aria-controls="view"
          tabIndex={name === current ? 0 : -1}
          onClick={() => choose(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function App({state, shownAs}: {state: PopupState; shownAs: string}) {
  const [view, setView] = useState<ViewName>('Activity');
  return (
    <>
      <Header state={state} shownAs={shownAs} />
      <main>
        <Notices {...state} />
        <Queue {...state} />
        <ViewTabs current={view} choose={setView} />
        <div id="view" class="view" role="tabpanel" aria-labelledby={`tab-${view}`}>
          <h2 class="unseen">{view}</h2>
          {VIEWS[view](state)}
        </div>
      </main>
    </>
  );
}
