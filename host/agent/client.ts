// `import {connect} from 'tabwitness'`.
import {failureFrom} from '../../shared/request/envelope';
import {Failure, type ErrorCode, type Evidence} from '../../shared/request/failure';
import {parseRequest, parseStrictly} from '../../shared/request/parse';
import {z} from '../../shared/zod';
import type {Arguments, CallOptions, ConnectOptions, Results} from './client-types';
import {Session} from './session';
import {TABLE} from './table';

export {Failure};

export type CommandName = keyof Arguments;

export type Reply<Name extends CommandName> = {version: '1'; command?: string; duration_ms: number} & (
  | {ok: true; data: Results[Name]; snapshot_id?: string}
  | {ok: false; error: {code: ErrorCode; message: string; hint: string; evidence?: Evidence}}
);

type Given<Name extends CommandName> = object extends Arguments[Name]
  ? [args?: Arguments[Name], options?: CallOptions]
  : [args: Arguments[Name], options?: CallOptions];

/** Each command is a method, which resolves to the reply's `data` or rejects with a `Failure`. */
export type Client = {[Name in CommandName]: (...given: Given<Name>) => Promise<Results[Name]>} & {
  /** The name that the user sees. */
  readonly agent: string;
  /** Resolves to the whole envelope, failed or not. */
  call: <Name extends CommandName>(command: Name, ...given: Given<Name>) => Promise<Reply<Name>>;
  /** Cancels what is running and ends an isolated browser. `close` is the command that closes a tab. */
  disconnect: () => Promise<void>;
};

const connectOptions = z
  .strictObject({agent: z.string(), profile: z.string(), isolated: z.boolean(), headed: z.boolean()})
  .partial();

/** The browser is reached with the first call, and again after a loss. */
export async function connect(options: ConnectOptions = {}): Promise<Client> {
  // A misspelt `isolated` must not fall through to the user's own browser.
  const session = new Session(parseStrictly(connectOptions, options, 'connect'), {check: parseRequest});
  const call = (command: string, args?: Record<string, unknown> | null, how?: CallOptions) =>
    session.call(command, args ?? {}, how);
  const methodFor = (command: string) => async (args?: Record<string, unknown>, how?: CallOptions) => {
    const reply = await call(command, args, how);
    if (!reply.ok) throw failureFrom(reply.error);
    return reply.data;
  };
  const methods = Object.fromEntries(TABLE.map(({name}) => [name, methodFor(name)]));
  return Promise.resolve({...methods, agent: session.agent, call, disconnect: () => session.close()} as Client);
}
