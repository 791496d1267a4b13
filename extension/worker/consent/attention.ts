// Calls the user with the badge and a notification. Chrome opens no popup or side panel without their gesture.
import {deedOf, type Question} from '../../../shared/question';
import {ignore} from '../deadline';
import {consentChanges} from './changes';
import {questions} from './queue';
import {stopped} from './stop';

const NOTIFICATION = 'question';
let shown: {badge?: string; question?: string} = {};

function wordsFor(question: Question): string {
  const {kind, agent, origin} = question;
  if (kind === 'handover') return `${agent} needs you on ${origin}`;
  return kind === 'site' ? `${agent} wants to use ${origin}` : `${agent} wants to ${deedOf(question)} on ${origin}`;
}

function update() {
  const waiting = questions();
  const [first] = waiting;
  const badge = stopped ? 'stop' : first ? `${waiting.length}` : '';
  if (badge !== shown.badge) {
    void chrome.action.setBadgeText({text: badge});
    void chrome.action.setBadgeBackgroundColor({color: stopped ? '#b42318' : '#f5b63c'});
  }
  if (first?.id !== shown.question) {
    void chrome.notifications.clear(NOTIFICATION);
    const look = {type: 'basic', iconUrl: '/extension/icons/128.png', title: 'tabwitness needs you'} as const;
    if (first) chrome.notifications.create(NOTIFICATION, {...look, message: wordsFor(first)}).catch(ignore);
  }
  shown = {badge, question: first?.id};
}

export function callForAttention() {
  consentChanges.addEventListener('change', update);
  chrome.notifications.onClicked.addListener(() => {
    chrome.action.openPopup().catch(() => chrome.tabs.create({url: '/extension/popup/index.html?as=tab'}));
  });
}
