// Puts a held write to the user, as it will be sent.
import type {Answer, Reach} from '../../../shared/consent/question';
import {fieldsOfBody} from '../../../shared/consent/writes';
import {maskDeep} from '../../../shared/secrets';
import {tabWithId} from '../request/agents';
import {ignore} from '../request/deadline';
import {pageOf} from '../tab/page';
import type {Tab} from '../tab/tab';
import type {Guard} from './guards';
import {lastActionIn, type LastAction} from './last-action';
import {askWithoutCall, dropMootQuestions} from './queue';
import {maskIn, shownFields, shownText} from './shown';
import {accessFor, ruleOnWrite, siteOf, type PendingWrite} from './write-ruling';

/** A write this long after an action is not put down to it. */
const CAUSE_MS = 10_000;
const LOOK_MS = 500;
const REMEMBERED = 20;
/** When each of a tab's latest writes was allowed, by all that it held. */
const allowedAt = new WeakMap<Guard, Map<string, number>>();

export function causeOf({guard, write, isUsers}: PendingWrite): LastAction | undefined {
  const action = lastActionIn(tabWithId(guard.tab));
  const isRecent = !!action && Date.now() - action.endedAt < CAUSE_MS;
  return isRecent && !write.isPagesOwn && !isUsers ? action : undefined;
}

/** Nothing, if the page has taken the target away. The question then has the row as the agent found it. */
async function stakesOf(tab: Tab | undefined, {located}: Partial<LastAction> = {}) {
  if (!tab?.session.isAttached || !located?.frame.alive || tab.obstacle()) return undefined;
  // A signal that timed out would mark the page as stuck.
  const page = pageOf(tab, located.frame, new AbortController().signal);
  const timeUp = new Promise<undefined>((done) => setTimeout(done, LOOK_MS));
  return Promise.race([page.stakesOf(located.handle).catch(ignore), timeUp]);
}

/** Resolves to nothing if the question became moot, and fails if it was withdrawn or lapsed. */
export async function askAboutWrite(pending: PendingWrite, withdrawn: AbortSignal): Promise<Answer | undefined> {
  const {guard, write, request} = pending;
  const tab = tabWithId(guard.tab);
  const cause = causeOf(pending);
  const stakes = await stakesOf(tab, cause);
  const isMoot = () => withdrawn.aborted || ruleOnWrite(pending) !== 'ask';
  if (isMoot()) return undefined;
  withdrawn.addEventListener('abort', dropMootQuestions);

  const fields = fieldsOfBody(write);
  const content = JSON.stringify([write.method, write.url, fields]);
  const earlier = allowedAt.get(guard) ?? new Map<string, number>();
  const mayWiden = ['review', 'ask'].includes(accessFor(pending));
  const reaches: Reach[] = mayWiden ? ['once', 'harmless', 'minutes'] : ['once', 'harmless'];
  const answer = await askWithoutCall({
    key: crypto.randomUUID(),
    isMoot,
    question: {
      ...maskDeep({element: cause?.element, stakes}, maskIn(tab)),
      kind: 'write',
      agent: guard.agent,
      origin: siteOf(pending),
      tab: guard.tab,
      command: cause?.command ?? '',
      level: 'external',
      args: [],
      sends: shownText(tab, 'sends', `${write.methodOverride ?? write.method} ${write.url}`),
      fields: shownFields(tab, fields),
      request,
      sentBeforeAt: earlier.get(content),
      reaches,
    },
  });
  if (answer?.allow) allowedAt.set(guard, new Map([...earlier, [content, Date.now()] as const].slice(-REMEMBERED)));
  return answer;
}
