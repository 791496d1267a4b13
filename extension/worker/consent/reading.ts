// What an agent may be told of the frames, logs and addresses that a call meets. The user is never asked about these.
import {isSite, rule} from '../../../shared/consent/policy';
import type {Agent} from '../request/agents';
import type {Frame} from '../tab/frames';
import type {Tab} from '../tab/tab';
import {noteRead} from './carry';
import {isolated, policy} from './grants';

export const canRead = ({name: agent}: Agent, origin: string) =>
  isolated || rule(policy, {agent, origin, level: 'none'}) === 'allow';

/** Call it when a site's content goes into a reply: an address that the agent writes later could carry that away. */
export function recordRead(agent: Agent, origin: string) {
  if (!isolated && canRead(agent, origin)) noteRead(agent.name, origin);
}

/** Of a site without access an agent learns only the name. */
export function addressFor(agent: Agent, {frames}: Tab, frame: Frame): string {
  const origin = frames.originOf(frame);
  if (!canRead(agent, origin)) return isSite(origin) ? origin : 'a page that is not on the web';
  recordRead(agent, origin);
  return frame.url;
}
