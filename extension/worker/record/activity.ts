// Tells the host and the popup what each call set out to do and what came of it, with secrets masked.
import type {Activity, Decision, Intent} from '../../../shared/ledger/activity';
import {COMMANDS} from '../../../shared/commands';
import type {Envelope} from '../../../shared/request/envelope';
import {withAnswer} from '../../../shared/flows/answer';
import {recordedMark} from '../../../shared/flows/run-mark';
import {hasIntent} from '../../../shared/ledger/entries';
import {MASK} from '../../../shared/view/outline';
import {isSite, rule} from '../../../shared/consent/policy';
import {maskDeep, maskTypedAddress} from '../../../shared/secrets';
import {clip} from '../../../shared/text';
import type {Call} from '../request/call';
import {policy} from '../consent/grants';
import {ignore} from '../request/deadline';
import {askHost} from '../request/host';
import {knownSecrets, noteSent} from '../secrets/known';
import {maskForRecord} from '../secrets/reply';
import {addToTimeline, runningIntents} from './timeline';
import {withoutWithheld} from './withheld';

/** What was read belongs to the agent's reply, not to the record. */
const BULK = [
  'view',
  'text',
  'matches',
  'records',
  'messages',
  'attributes',
  'options',
  'labels',
  'value',
  'commands',
  'tabs',
];
/** These read the ledger. Recording them would fill it with itself. */
const UNRECORDED = new Set(['evidence', 'history']);

/** Short enough to type: the last 48 bits of a UUID are all random. */
export const recordId = () => crypto.randomUUID().slice(-12);

/** A call's arguments as the user and the ledger may see them. */
export function maskedArgs(call: Call): Record<string, unknown> {
  const args: Record<string, unknown> = maskForRecord(call, {...call.args});
  // Until the element is known to be an ordinary one, what was meant for it may be a password.
  const {element} = call.facts;
  const mayBeSecret = element ? element.secret : COMMANDS[call.command].group === 'Act';
  const conditions = [args.expect, args.check].filter(Boolean) as Record<string, unknown>[];
  const holders = [
    ...(mayBeSecret ? [args] : []),
    ...(call.testedSecret || (!call.sent && mayBeSecret) ? conditions : []),
  ];
  for (const holder of holders) for (const name of ['value', 'text']) if (holder[name]) holder[name] = MASK;
  if (mayBeSecret && typeof args.keys === 'string' && /(^|\s|shift\+)\S(\s|$)/iu.test(args.keys)) args.keys = MASK;
  if (call.command === 'open') args.url = maskTypedAddress(String(args.url));
  if (typeof args.js === 'string') args.js = clip(args.js, 10_000);
  return args;
}

export function recordDecision(decided: Omit<Decision, 'id' | 'at'>) {
  addToTimeline({id: recordId(), at: Date.now(), ...decided});
}

export function recordIntent(call: Call): Intent {
  const {agent, command, args, ownTab} = call;
  const typed = 'url' in args && command === 'open' ? args.url : undefined;
  if (typed) for (const text of [typed, ...new URLSearchParams(typed.split('?')[1]).values()]) noteSent(text);
  const url = typed ? maskForRecord(call, maskTypedAddress(typed)) : ownTab && knownSecrets.hide(ownTab.main.url);
  const target = 'target' in args ? args.target : undefined;
  const intent: Intent = {
    id: recordId(),
    at: Date.now(),
    agent: agent.name,
    command,
    tab: ownTab?.id,
    url: url && clip(url, 2000),
    target: maskForRecord(call, target),
    run: recordedMark(call.run, hasIntent(command)),
  };
  if (hasIntent(command)) {
    runningIntents.add(intent.id);
    (call.recorded = askHost('recordIntent', withoutWithheld(intent))).catch(ignore);
  }
  return intent;
}

/** Those that the agent may read, and so may have been told of. */
function otherSites({ownTab: tab, agent}: Call): string[] | undefined {
  if (!tab || tab.frames.byId.size < 2) return undefined;
  const origins = new Set([...tab.frames.byId.values()].map((frame) => tab.frames.originOf(frame)));
  origins.delete(tab.frames.originOf(tab.main));
  const isOpen = (origin: string) => rule(policy, {agent: agent.name, origin, level: 'none'}) === 'allow';
  const others = [...origins].filter((origin) => isSite(origin) && isOpen(origin));
  return others.length ? others : undefined;
}

export function recordOutcome(call: Call, intent: Intent, reply: Envelope) {
  if (UNRECORDED.has(call.command)) return;
  const {value, text} = call.args as {value?: unknown; text?: unknown};
  if (call.sent && !call.facts.element?.secret)
    for (const each of [value, text]) if (typeof each === 'string') noteSent(each);
  const isReading = COMMANDS[call.command].group === 'See';
  const slim = (body: Record<string, unknown> = {}) =>
    Object.fromEntries(
      Object.entries(body).filter(([key]) => !BULK.includes(key) && !(isReading && key === 'requests')),
    );
  const activity: Activity = {
    ...intent,
    ...maskForRecord(call, maskDeep(call.facts, knownSecrets.hide)),
    tab: call.ownTab?.id,
    frames: otherSites(call),
    args: maskedArgs(call),
    reply: maskForRecord(
      call,
      reply.ok
        ? {...reply, data: slim(withAnswer(reply.data))}
        : {...reply, error: {...reply.error, evidence: slim(reply.error.evidence)}},
    ),
  };
  addToTimeline(activity);
}
