// The agents whose calls are running. What the extension asks about an upload is passed on to its caller.
import {Failure} from '../../shared/request/failure';
import {PING, type UploadServices} from '../../shared/request/wire';

export type AskAgent = (service: keyof UploadServices, input: unknown) => Promise<unknown>;

interface Caller {
  agent: string;
  ask: AskAgent;
}

const callers = new Set<Caller>();

export function whileCalling<Result>(caller: Caller, call: () => Promise<Result>): Promise<Result> {
  if (caller.agent !== PING.agent) callers.add(caller);
  return call().finally(() => callers.delete(caller));
}

const passOn = (service: keyof UploadServices) => (input: unknown, agent?: string) => {
  const caller = [...callers].find((each) => agent === undefined || each.agent === agent);
  if (!caller) throw new Failure('ABORTED', 'the agent went away');
  return caller.ask(service, input);
};

export const uploadsFromCallers = {inspectFiles: passOn('inspectFiles'), readFile: passOn('readFile')};
