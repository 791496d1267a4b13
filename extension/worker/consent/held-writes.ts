// Answers each write that a page holds, and lets a call wait while the user is asked about one.
import {HOLD_PORT, type HeldWrite} from '../../../shared/consent/holding';
import {kindOfRequest} from '../../../shared/consent/writes';
import {Failure} from '../../../shared/request/failure';
import {tabWithId} from '../request/agents';
import type {Call} from '../request/call';
import {ignore} from '../request/deadline';
import type {Located} from '../view/locate';
import {listBlocked} from './blocked-requests';
import {inWords, noteOutcome, openWrites, type OpenWrite, type Outcome} from './blocked-writes';
import {guards, type Guard} from './guards';
import {lastActionIn, wasPressedByUser, type LastAction} from './last-action';
import {handoverKey} from './ownership';
import {openPass} from './passes';
import {deliverNotes, isAsked, leaveNote, waitForUser} from './queue';
import {blocksRestored, enforce, liftBlock} from './write-block';
import {askAboutWrite, causeOf} from './write-question';
import {accessFor, ruleOnWrite, siteOf, type PendingWrite} from './write-ruling';

/** A write this soon after a press of the user's is their own doing. */
const PRESS_MS = 2000;
/** How long a pass waits for its request. A form may first have to get past a dialog that asks before leaving. */
const PASS_MS = {request: 5000, form: 60_000};
/** The kinds of write that the user has denied since the agent last acted. A page that tries again is not asked about. */
const denials = new WeakMap<Guard, {after?: LastAction; requests: Set<string>}>();
/** Aborts when the debugger is forced off the tab. */
const attachments = new Map<number, AbortController>();

function deniedIn(guard: Guard): Set<string> {
  const after = lastActionIn(tabWithId(guard.tab));
  const known = denials.get(guard);
  const current = known && known.after === after ? known : {after, requests: new Set<string>()};
  denials.set(guard, current);
  return current.requests;
}

/** One open question is enough for a page that sends the same thing on a timer. */
function wouldNag({guard, write, request, isUsers}: PendingWrite): boolean {
  const isOpen = [...openWrites].some(({pending}) => pending.guard === guard && pending.request === request);
  return (!!write.isPagesOwn && isOpen) || (!isUsers && deniedIn(guard).has(request));
}

async function askUser(pending: PendingWrite, withdrawn: AbortSignal): Promise<Outcome> {
  const {guard, request} = pending;
  const answer = await askAboutWrite(pending, withdrawn).catch(() => ({allow: false, note: undefined}));
  leaveNote(guard.agent, answer?.note);
  if (answer && !answer.allow) {
    deniedIn(guard).add(request);
    return 'denied';
  }
  // Taking a tab back or unblocking it is no yes to what its page was holding.
  if (withdrawn.aborted || guard.isLifted || guards.get(guard.tab) !== guard) return 'withdrawn';
  const ruling = ruleOnWrite(pending);
  const isAllowed = ruling === 'send' || (ruling === 'ask' && !!answer);
  return isAllowed ? 'allowed' : 'blocked';
}

async function release({guard, write}: PendingWrite) {
  const isForm = write.type === 'Document';
  await openPass(guard.tab, write, AbortSignal.timeout(isForm ? PASS_MS.form : PASS_MS.request));
  // The click that let the page open a window is long past.
  const session = tabWithId(guard.tab)?.session;
  if (write.opensWindow && session?.isAttached)
    await session.send('Runtime.evaluate', {expression: '0', userGesture: true}).catch(ignore);
}

/** Resolves to whether the page may send it. */
async function decide(tabId: number, pageUrl: string, {write, pressedAt}: HeldWrite, withdrawn: AbortSignal) {
  const heldAt = Date.now();
  await blocksRestored.then(() => enforce());
  const guard = guards.get(tabId);
  if (!guard) return true;
  const tab = tabWithId(tabId);
  const isPressed = wasPressedByUser(tab, pressedAt);
  // The user is logging in, as the agent asked.
  if (isPressed && tab && isAsked(handoverKey(tab))) await liftBlock(tabId);
  const isUsers = isPressed && heldAt - pressedAt < PRESS_MS;
  const pending = {guard, write, pageUrl, isUsers, request: kindOfRequest(write)};

  const ruling = ruleOnWrite(pending);
  if (ruling === 'send') return release(pending).then(() => true);
  if (ruling !== 'ask' || wouldNag(pending)) {
    const couldBeAllowed = ruling !== 'ask' && accessFor(pending) !== 'never';
    if (couldBeAllowed) listBlocked(siteOf(pending), pending.request);
    noteOutcome(pending, ruling === 'drop' ? 'dropped' : 'blocked', heldAt);
    return false;
  }

  const answered = askUser(pending, withdrawn).then(async (outcome) => {
    if (outcome === 'allowed') await release(pending);
    noteOutcome(pending, outcome, heldAt);
    return outcome === 'allowed';
  });
  const open: OpenWrite = {pending, heldAt, cause: causeOf(pending), answered};
  openWrites.add(open);
  return answered.finally(() => openWrites.delete(open));
}

function serve(port: chrome.runtime.Port) {
  const {tab, url = '', origin = ''} = port.sender ?? {};
  const tabId = tab?.id;
  if (port.name !== HOLD_PORT || tabId === undefined) return;
  const closed = new AbortController();
  port.onDisconnect.addListener(() => {
    // Reading it keeps Chrome from logging a page that went into the back-forward cache as an error.
    closed.abort(chrome.runtime.lastError);
  });
  port.onMessage.addListener((held: HeldWrite) => {
    const attachment = attachments.get(tabId) ?? new AbortController();
    attachments.set(tabId, attachment);
    void decide(tabId, url.startsWith('http') ? url : origin, held, AbortSignal.any([closed.signal, attachment.signal]))
      .catch(() => false)
      .then((send) => closed.signal.aborted || port.postMessage(send));
  });
}

export function serveHeldWrites() {
  const withdrawAll = (tabId = 0) => {
    attachments.get(tabId)?.abort();
    attachments.delete(tabId);
  };
  chrome.runtime.onConnect.addListener(serve);
  chrome.debugger.onDetach.addListener(({tabId}) => withdrawAll(tabId));
  chrome.tabs.onRemoved.addListener((tabId) => withdrawAll(tabId));
}

const openIn = ({ownTab}: Call) =>
  [...openWrites].filter(
    ({pending: {guard, write, isUsers}}) => guard.tab === ownTab?.id && !write.isPagesOwn && !isUsers,
  );

async function waitForAnswers(call: Call, open: OpenWrite[]) {
  const answered = Promise.allSettled(open.map((each) => each.answered));
  // A dialog or a closed tab is for the call to report at once.
  const isInterrupted = () => (call.tab.obstacle() ? [] : undefined);
  await waitForUser(call, call.tab.race(answered, call.signal, isInterrupted));
  deliverNotes(call);
}

/** Waits for the user's answers to the writes that the call has caused, as long as a question is waited for. */
export async function waitForHeldWrites(call: Call): Promise<'none' | 'answered' | 'unanswered'> {
  const own = openIn(call).filter(({heldAt}) => heldAt >= call.startedAt);
  if (!own.length) return 'none';
  try {
    await waitForAnswers(call, own);
    return 'answered';
  } catch (error) {
    if (Failure.from(error).evidence?.approval === 'pending') return 'unanswered';
    throw error;
  }
}

/** No input goes to a page while an earlier action's write waits in it, and least of all that action again. */
export async function waitForEarlierWrites(call: Call, element?: Located) {
  const earlier = openIn(call).filter(({heldAt}) => heldAt < call.startedAt);
  const [first] = earlier;
  if (!first || call.command === 'dialog') return;
  const stillWaits = new Failure(
    'NOT_ACTIONABLE',
    `${inWords(call, first.pending.write, first.pending.pageUrl)} still waits for the user`,
    {
      hint: 'Tell the user that a question waits in the tabwitness popup, then use wait. Do not repeat what caused it.',
      evidence: {approval: 'pending', next: 'wait'},
    },
  );
  const isRepeat = ({cause}: OpenWrite) =>
    cause?.command === call.command &&
    cause.element?.name === element?.name &&
    cause.element?.context === element?.context;
  if (call.facts.level !== 'local_state' && earlier.some(isRepeat)) throw stillWaits;
  await waitForAnswers(call, earlier).catch((error: unknown) => {
    throw Failure.from(error).evidence?.approval === 'pending' ? stillWaits : error;
  });
}
