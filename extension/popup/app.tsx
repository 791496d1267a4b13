import type {ComponentChildren} from 'preact';
import {useState} from 'preact/hooks';
import type {PopupState} from '../../shared/popup/messages';
import {ActivityView} from './activity/view';
import {AgentsView} from './agents';
import {CommandsView} from './commands';
import {ClaimsView} from './evidence/claims';
import {LedgerSettings} from './evidence/settings';
import {RecordingBar} from './flows/recording';
import {FlowsView} from './flows/view';
import {Header, Notices} from './header';
import {Queue} from './queue';
import {useRevealedQuestions} from './reveal-questions';
import {SitesView} from './sites';
import {UndoBar} from './undo';
import {ViewTabs} from './view-tabs';

const VIEWS = {
  Activity: (state) => <ActivityView {...state} />,
  Flows: (state) => <FlowsView {...state} />,
  Claims: () => <ClaimsView />,
  Agents: (state) => <AgentsView {...state} />,
  Sites: (state) => <SitesView {...state} />,
  Commands: () => <CommandsView />,
  Ledger: () => <LedgerSettings />,
} satisfies Record<string, (state: PopupState) => ComponentChildren>;

type ViewName = keyof typeof VIEWS;
const NAMES = Object.keys(VIEWS) as ViewName[];

export function App({state, shownAs}: {state: PopupState; shownAs: string}) {
  const [view, setView] = useState<ViewName>('Activity');
  useRevealedQuestions(state.questions);
  return (
    <>
      <Header state={state} shownAs={shownAs} />
      <main>
        <Notices {...state} />
        <RecordingBar recording={state.recording} />
        <Queue {...state} />
        <ViewTabs names={NAMES} current={view} choose={setView} />
        <div id="view" class="view" role="tabpanel" aria-labelledby={`tab-${view}`}>
          <h2 class="unseen">{view}</h2>
          {VIEWS[view](state)}
        </div>
        <UndoBar />
      </main>
    </>
  );
}
