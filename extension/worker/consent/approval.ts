// Puts one call to the user. A yes holds only for the agent, document, node and values that they were shown.
import {Failure} from '../../../shared/request/failure';
import {essentialArgs} from '../../../shared/consent/named-args';
import {accessOf, mayRemember, type AccessRequest} from '../../../shared/consent/policy';
import type {Question, Reach} from '../../../shared/consent/question';
import {maskDeep} from '../../../shared/secrets';
import {described} from '../../../shared/ledger/activity';
import type {Call} from '../request/call';
import type {Proposal} from './authorize';
import {ignore} from '../request/deadline';
import {withChromeFacts} from '../view/chrome-tree';
import type {Located} from '../view/locate';
import {releaseWhenIdle} from '../tab/release';
import {knowAddress} from './carry';
import {policy} from './grants';
import {handoverKey} from './ownership';
import {ask, denial, isAsked, type Asking} from './queue';
import {maskIn, shownArgs, shownFields, shownText} from './shown';

export function questionAbout(
  call: Call,
  {level, origin, url}: Proposal,
): Omit<Asking['question'], 'kind' | 'reaches'> {
  // The agent wrote the address or has seen it, and a mask could hide the very text that it carries.
  const args = url ? [{name: 'address', value: url}] : [];
  return {agent: call.agent.name, origin, tab: call.ownTab?.id, command: call.command, level, args};
}

function reachesFor({agent, origin, power}: AccessRequest): Reach[] {
  const access = accessOf(policy, agent, origin) ?? 'never';
  if (power) return mayRemember(access, power) ? ['once', 'agent', 'always'] : ['once'];
  return access === 'ask' ? ['once', 'minutes', 'agent', 'always'] : ['once'];
}

/** The target and what it would send, as they are now. */
export async function survey(call: Call, {origin, url, element, destination}: Proposal) {
  const [around, there] = await Promise.all(
    [element, destination].map(async (each) => each && call.page(each.frame).aboutToSend(each.handle)),
  );
  const tab = url ? undefined : call.ownTab;
  const nodes = [element, destination].map((each) => each && [each.frame.id, each.frame.loaderId, each.handle]);
  const page = [tab?.id, tab?.main.loaderId, tab?.main.url, tab?.dialog, nodes, around?.digest, there?.digest];
  return {around, key: JSON.stringify([call.agent.name, call.command, origin, essentialArgs(call.args), ...page])};
}

function outline(call: Call, element: Located | undefined, how: 'on' | 'off' | 'in_view') {
  if (!element) return undefined;
  if (!call.tab.session.isAttached) {
    if (how !== 'in_view' || isAsked(handoverKey(call.tab))) return undefined;
    // A question can outlast the debugger's hold on its tab.
    releaseWhenIdle(call.tab, () => Promise.resolve());
  }
  return call.page(element.frame, AbortSignal.timeout(1000)).outline(element.handle, how).catch(ignore);
}

/** The target, and what the page holds around it, as a question shows them. */
export async function shownTarget(
  call: Call,
  {element, destination}: Proposal,
  {around}: Awaited<ReturnType<typeof survey>>,
) {
  const tab = call.ownTab;
  const target = element ? described(await withChromeFacts(call, element.frame, element)) : call.facts.element;
  const elements = {element: target, destination: destination && described(destination)};
  return {
    ...maskDeep({...elements, stakes: around?.stakes}, maskIn(tab)),
    fields: around && shownFields(tab, around.fields),
    sends: around?.form ? shownText(tab, 'sends', around.form) : undefined,
  };
}

export const changedMeanwhile = () =>
  new Failure('NOT_ACTIONABLE', 'the page changed while the user was being asked, so their answer does not hold', {
    hint: 'Look at the page as it is now. A new call asks them again.',
    evidence: {approval: 'void'},
  });

/** Returns whether the user said yes. If not, they have changed the site's access instead. */
export async function approve(
  call: Call,
  proposal: Proposal,
  request: AccessRequest,
  {
    isSettled,
    ...facts
  }: Pick<Question, 'carriesFrom' | 'predatesBlock' | 'leavesUsersPage' | 'writingLink'> & {isSettled: () => boolean},
): Promise<boolean> {
  const {url, element} = proposal;
  const {ownTab: tab, agent} = call;
  const frame = url ? undefined : (element?.frame ?? tab?.main);
  const isGone = () => !!tab && (frame?.alive === false || agent.tabs.get(tab.id) !== tab);
  const before = await survey(call, proposal);
  const question: Asking['question'] = {
    ...questionAbout(call, proposal),
    ...(await shownTarget(call, proposal, before)),
    ...(!url && {args: shownArgs(call)}),
    ...facts,
    writingLink: facts.writingLink && maskIn(tab)(facts.writingLink),
    kind: 'action',
    power: request.power,
    reaches: facts.leavesUsersPage || facts.writingLink ? ['once'] : reachesFor(request),
  };

  void outline(call, element, 'on');
  const answer = await ask(call, {
    key: before.key,
    question,
    isMoot: () => isGone() || isSettled(),
    onAllow: () => url && knowAddress(agent.name, url),
    show: () => void outline(call, element, 'in_view'),
  }).finally(() => void outline(call, element, 'off'));
  if (answer && !answer.allow) throw denial(answer);

  const after = isGone() ? undefined : await survey(call, proposal).catch(() => call.signal.throwIfAborted());
  if (after?.key !== before.key) throw changedMeanwhile();
  return !!answer;
}
