import {Failure} from '../../../shared/request/failure';
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import {isSite} from '../../../shared/consent/policy';
import {STOP_FILE_AGENT} from '../../../shared/product';
import {summariseTab} from '../action/observe';
import type {Handler} from '../request/call';
import {canRead} from '../consent/reading';
import {isolated} from '../consent/grants';
import {handoverKey} from '../consent/ownership';
import {ask, denial, isAsked} from '../consent/queue';
import {stopAgents} from '../consent/stop';
import {isBlocked, liftBlock} from '../consent/write-block';
import {ignore} from '../request/deadline';
import {learnWhileUserTypes} from '../secrets/user-typing';
import {release} from '../tab/release';
import {takeSnapshot} from '../view/snapshot';

export const ask_user: Handler<'ask_user'> = async (call) => {
  const {tab, agent, args} = call;
  if (isolated && navigator.userAgent.includes('Headless'))
    throw new Failure('NOT_ACTIONABLE', 'nobody can see this browser', {hint: 'Start it with --headed.'});
  const originNow = async () => URL.parse((await chrome.tabs.get(tab.id)).url ?? '')?.origin ?? '';
  const origin = await originNow();
  // The debugger lets go while the user has the tab. An open dialog is left for them, and detaching would answer it.
  if (!tab.dialog) await release(tab);
  learnWhileUserTypes(tab, () => isAsked(handoverKey(tab)));
  // They may need a site that the agent must not reach. A block on writes is lifted only by their own press.
  if (!isBlocked(tab.id)) await liftBlock(tab.id);

  const answer = await ask(call, {
    key: handoverKey(tab),
    question: {
      kind: 'handover',
      agent: agent.name,
      tab: tab.id,
      origin: isSite(origin) ? origin : 'about:blank',
      command: 'ask_user',
      level: 'none',
      message: args.message,
      args: [],
      reaches: ['once'],
    },
    isMoot: () => !agent.tabs.has(tab.id),
  });
  if (!answer) throw new Failure('NOT_FOUND', `the user closed tab ${tab.id}, or took it back`, {hint: 'Use open.'});
  if (!answer.allow) throw denial(answer, 'the user declined');

  const look = async () => takeSnapshot(call, {frame: await call.document()}, DEFAULT_MAX_CHARS);
  // The user has done their part whether or not the page can be read.
  const view = canRead(agent, await originNow()) ? await look().catch(ignore) : undefined;
  return {url: (await summariseTab(call, tab.id))?.url ?? '', note: answer.note, view};
};

export const stop: Handler<'stop'> = async ({agent: {name}}) => {
  await stopAgents(name === STOP_FILE_AGENT ? name : 'the stop command');
  return {stopped: true};
};
