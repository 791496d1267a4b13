// Whether an agent may do something. Every command passes through here before it reads or sends.
import browser from 'webextension-polyfill';
import type {Level} from '../../shared/commands/define';
import {Failure} from '../../shared/failure';
import type {Agent} from './agents';
import type {Call} from './call';
import type {Located} from './locate';

export interface Proposal {
  level: Level;
  /** The live origin of the frame that is read or acted in, or of the address to be opened. */
  origin: string;
  /** The address to be opened. */
  url?: string;
  element?: Located;
  /** Where a drag ends. */
  destination?: Located;
}

let isolated = false;

/** Set only through the debugging pipe of a browser that `--isolated` started. */
export async function isIsolated(): Promise<boolean> {
  return (isolated ||= (await browser.storage.session.get('isolated')).isolated === true);
}

/** For frames, logs and addresses that are met along the way, and so are never asked about. */
export const mayRead: (agent: Agent, origin: string) => boolean = () => isolated;

export async function authorize(call: Call, {origin}: Proposal): Promise<void> {
  if (!(await isIsolated())) throw new Failure('PERM_DENIED', `${call.agent.name} has no access to ${origin}`);
}
