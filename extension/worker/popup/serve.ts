// Serves the popup: its state, its readings of the timeline, and the user's orders.
import browser, {type Runtime} from 'webextension-polyfill';
import {describeCommands} from '../../../shared/commands/describe';
import {messageOf} from '../../../shared/request/failure';
import {accessOf, blocksWrites, isSite} from '../../../shared/consent/policy';
import {
  POPUP_PORT,
  type FromPopup,
  type PopupServices,
  type PopupState,
  type ToPopup,
} from '../../../shared/popup/messages';
import {maskAddresses} from '../../../shared/secrets';
import {clip} from '../../../shared/text';
import {agentChanges, onAgentLeft, ownerOf, presentAgents} from '../request/agents';
import {consentChanges} from '../consent/changes';
import {blockedRequests} from '../consent/blocked-requests';
import {isBlocked} from '../consent/write-block';
import {isolated, policy, policyProblem} from '../consent/grants';
import {orders} from './orders';
import {questions} from '../consent/queue';
import {runningCalls, stopped} from '../consent/stop';
import {restored} from '../request/dispatch';
import {ledgerOrders} from './ledger-orders';
import {connection, connectionChanges} from '../request/host';
import {readActivity, timelineChanges} from '../record/timeline';
import {secretOrders} from '../secrets/orders';
import {flowOrders} from '../teach/orders';
import {recordingChanges, recordingState} from '../teach/recording';
import {cleanUpAfter} from './departures';
import {undoableOrders} from './undoable-orders';

/** An agent can act many times a second, and a person cannot read that fast. */
const REDRAW_MS = 60;

const servicesUntil = (closed: AbortSignal): PopupServices => ({
  ...orders,
  ...undoableOrders,
  ...secretOrders,
  ...flowOrders,
  ...ledgerOrders(closed),
  activity: readActivity,
  commands: () => Promise.resolve(describeCommands()),
});

async function tabsNow(): Promise<PopupState['tabs']> {
  const [open, [front]] = await Promise.all([
    chrome.tabs.query({}),
    chrome.tabs.query({active: true, lastFocusedWindow: true}),
  ]);
  return open.flatMap(({id = 0, title = '', url = ''}) => {
    const agent = ownerOf(id);
    if (!agent && !isBlocked(id) && !isSite(url)) return [];
    const mask = agent?.tabs.get(id)?.mask ?? maskAddresses;
    return {
      id,
      title: clip(mask(title), 200),
      url: clip(mask(url), 500),
      agent: agent?.name,
      isCurrent: id === (agent ? agent.current : front?.id),
      isBlocked: isBlocked(id),
      isDraft: !!agent && blocksWrites(accessOf(policy, agent.name, URL.parse(url)?.origin ?? '')),
    };
  });
}

async function stateNow(): Promise<PopupState> {
  await restored;
  const tabs = await tabsNow();
  const runningFor = (name: string) =>
    [...runningCalls].flatMap((call) => (call.agent.name === name ? call.command : []));
  return {
    connection,
    isolated,
    stopped,
    recording: recordingState(),
    policy,
    policyProblem,
    tabs,
    questions: questions(),
    blockedRequests: blockedRequests(),
    agents: presentAgents().map(({name}) => ({name, running: runningFor(name)})),
  };
}

/** Runs at once, then at most once every `REDRAW_MS`, and always after the last call. */
function throttled(work: () => void): () => void {
  let state: 'idle' | 'cooling' | 'due' = 'idle';
  const run = () => {
    state = 'cooling';
    work();
    setTimeout(() => (state === 'due' ? run() : (state = 'idle')), REDRAW_MS);
  };
  return () => (state === 'idle' ? run() : void (state = 'due'));
}

function serve(port: Runtime.Port) {
  const closed = new AbortController();
  const {signal} = closed;
  const services = servicesUntil(signal);
  const tell = (message: ToPopup) => {
    if (!signal.aborted) port.postMessage(message);
  };
  const tellState = throttled(() => void stateNow().then((state) => tell({type: 'state', state})));
  const tellTimeline = throttled(() => tell({type: 'timeline_changed'}));
  for (const source of [connectionChanges, consentChanges, agentChanges, timelineChanges, recordingChanges])
    source.addEventListener('change', tellState, {signal});
  timelineChanges.addEventListener('change', tellTimeline, {signal});
  const tabEvents = [chrome.tabs.onUpdated, chrome.tabs.onRemoved, chrome.tabs.onActivated];
  for (const event of tabEvents) event.addListener(tellState);

  port.onMessage.addListener((message) => {
    const {number, service, input} = message as FromPopup;
    restored
      .then((): Promise<unknown> => services[service](input as never))
      .then(
        (result) => tell({type: 'result', number, result}),
        (error: unknown) => tell({type: 'result', number, error: messageOf(error)}),
      );
  });
  port.onDisconnect.addListener(() => {
    closed.abort();
    for (const event of tabEvents) event.removeListener(tellState);
  });
  tellState();
}

export function servePopup() {
  onAgentLeft(cleanUpAfter);
  browser.runtime.onConnect.addListener((port) => {
    // The observer shares the extension's messaging, but runs in web pages.
    if (port.name === POPUP_PORT && port.sender?.url?.startsWith(`${location.origin}/`)) serve(port);
  });
}
