// Tells the host and the popup what each call set out to do and what came of it, with secrets masked.
import type {Activity, Decision, Intent} from '../../shared/activity';
import {COMMANDS} from '../../shared/commands';
import type {Envelope} from '../../shared/envelope';
import {MASK} from '../../shared/outline';
import {maskAddresses, maskDeep} from '../../shared/secrets';
import {clip} from '../../shared/text';
import type {Call} from './call';
import {ignore} from './deadline';
import {askHost, tellHost} from './host';
import {addToTimeline} from './timeline';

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
const maskFor = (call: Call) => call.ownTab?.mask ?? maskAddresses;

/** A call's arguments as the user and the ledger may see them. */
export function maskedArgs(call: Call): Record<string, unknown> {
  const args: Record<string, unknown> = maskDeep({...call.args}, maskFor(call));
  // Until the element is known to be an ordinary one, what was meant for it may be a password.
  const {element} = call.facts;
  const mayBeSecret = element ? element.secret : COMMANDS[call.command].group === 'Act';
  if (mayBeSecret) for (const name of ['value', 'text']) if (args[name]) args[name] = MASK;
  if (mayBeSecret && typeof args.keys === 'string' && /(^|\s|shift\+)\S(\s|$)/iu.test(args.keys)) args.keys = MASK;
  if (typeof args.js === 'string') args.js = clip(args.js, 10_000);
  return args;
}

export function recordDecision(decided: Omit<Decision, 'id' | 'at'>) {
  const activity = {id: crypto.randomUUID(), at: Date.now(), ...decided};
  tellHost({type: 'activity', activity});
  addToTimeline(activity);
}

export function recordIntent(call: Call): Intent {
  const {agent, command, args, ownTab} = call;
  const mask = maskFor(call);
  const url = 'url' in args && command === 'open' ? args.url : ownTab?.main.url;
  const target = 'target' in args ? args.target : undefined;
  const intent: Intent = {
    ...{id: crypto.randomUUID(), at: Date.now(), agent: agent.name, command, tab: ownTab?.id},
    ...{url: url && clip(mask(url), 2000), target: target && mask(target)},
  };
  if (COMMANDS[command].acts || command === 'eval') (call.recorded = askHost('recordIntent', intent)).catch(ignore);
  return intent;
}

export function recordOutcome(call: Call, intent: Intent, reply: Envelope) {
  const isReading = COMMANDS[call.command].group === 'See';
  const slim = (body: Record<string, unknown> = {}) =>
    Object.fromEntries(
      Object.entries(body).filter(([key]) => !BULK.includes(key) && !(isReading && key === 'requests')),
    );
  const activity: Activity = {
    ...intent,
    ...maskDeep(call.facts, maskFor(call)),
    tab: call.ownTab?.id,
    args: maskedArgs(call),
    reply: reply.ok
      ? {...reply, data: slim(reply.data)}
      : {...reply, error: {...reply.error, evidence: slim(reply.error.evidence)}},
  };
  tellHost({type: 'activity', activity});
  addToTimeline(activity);
}
