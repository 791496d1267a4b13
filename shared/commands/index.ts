import type {z} from '../zod';
import * as act from './act';
import * as check from './check';
import * as consent from './consent';
import * as evidence from './evidence';
import * as go from './go';
import * as other from './other';
import * as page from './page';
import * as see from './see';

/** The one table from which stdio, MCP, the CLI, the client and the reference are derived. */
export const COMMANDS = {...go, ...see, ...act, ...check, ...evidence, ...page, ...other, ...consent};

export type CommandName = keyof typeof COMMANDS;
/** Arguments as a handler gets them, with defaults filled in. */
export type Args<Name extends CommandName> = z.output<(typeof COMMANDS)[Name]['args']>;
/** Arguments as an agent writes them. */
export type GivenArgs<Name extends CommandName> = z.input<(typeof COMMANDS)[Name]['args']>;
export type Request = {[Name in CommandName]: {command: Name; args: Args<Name>}}[CommandName];

export const isCommand = (name: unknown): name is CommandName =>
  typeof name === 'string' && Object.hasOwn(COMMANDS, name);
