// Calls the user with the badge and a notification. Chrome opens no popup or side panel without their gesture.
import {describeCall, type Question} from '../../../shared/consent/question';
import {ignore} from '../request/deadline';
import {consentChanges} from '../consent/changes';
import {questions} from '../consent/queue';
import {stopped} from '../consent/stop';

const NOTIFICATION = 'question';
const announced = new WeakSet<Question>();
let shown: Question | undefined;
let badge: string | undefined;

function wordsFor(question: Question): string {
  const {kind, agent, origin} = question;
  if (kind === 'handover') return `${agent} needs you on ${origin}`;
  return kind === 'site'
    ? `${agent} wants to use ${origin}`
    : `${agent} wants to ${describeCall(question)} on ${origin}`;
}

function showBadge() {
  const text = stopped ? 'stop' : `${questions().length || ''}`;
  if (text === badge) return;
  badge = text;
  void chrome.action.setBadgeText({text});
  void chrome.action.setBadgeBackgroundColor({color: stopped ? '#b42318' : '#f5b63c'});
}

/** One notification, for the newest question, for as long as that is open. */
function notify() {
  const open = questions();
  const newest = open.at(-1);
  const isNews = !!newest && !announced.has(newest);
  if (!isNews && (!shown || open.includes(shown))) return;
  shown = isNews ? newest : undefined;
  // Chrome does not raise a notification again that only replaces another.
  void chrome.notifications.clear(NOTIFICATION);
  if (!shown) return;
  announced.add(shown);
  const look = {type: 'basic', iconUrl: '/extension/icons/128.png', title: 'tabwitness needs you'} as const;
  chrome.notifications.create(NOTIFICATION, {...look, message: wordsFor(shown)}).catch(ignore);
}

export function callForAttention() {
  for (const update of [showBadge, notify]) consentChanges.addEventListener('change', update);
  chrome.notifications.onClicked.addListener(() => {
    chrome.action.openPopup().catch(() => chrome.tabs.create({url: '/extension/popup/index.html?as=tab'}));
  });
}
