// The build spells these out in the client's declarations, which then need neither zod nor this package's source.
import type {CommandName, GivenArgs} from '../../shared/commands';
import type {Result} from '../../shared/commands/results';
import type {CallOptions as SessionCallOptions, SessionOptions} from './session';

export type Arguments = {[Name in CommandName]: GivenArgs<Name>};
export type Results = {[Name in CommandName]: Result<Name>};
export type ConnectOptions = {[Name in keyof SessionOptions]: SessionOptions[Name]};
export type CallOptions = SessionCallOptions;
