#!/usr/bin/env node
// Whatever one call from a shell does not need is imported only when it is asked for.
import {VERSION} from '../../shared/product';
import {oneLine} from '../../shared/request/render';
import {refusal} from '../../shared/request/reply';
import {requireNode} from '../node-version';
import {show} from './cli/output';
import type {CommonFlags, SHELL_ONLY} from './cli/usage';
import {readWords, UnknownWord} from './cli/words';
import {Session} from './session';

type Args = Record<string, unknown>;
type Run = (flags: CommonFlags, args: Args) => Promise<unknown>;

/** Stable, so that the tab and its refs carry over from one call to the next. */
const SHELL_AGENT = 'cli';

const setUp =
  (name: 'install' | 'uninstall' | 'doctor'): Run =>
  async (flags, {user_data_dir = []}) =>
    (await import('./cli/setup')).SETUP[name](user_data_dir as string[], flags, performance.now());

const RUN: Record<(typeof SHELL_ONLY)[number]['name'], Run> & Partial<Record<string, Run>> = {
  install: setUp('install'),
  uninstall: setUp('uninstall'),
  doctor: setUp('doctor'),
  profiles: async (flags) => (await import('./cli/profiles')).listProfiles(flags),
  profiles_rename: async (flags, args) => (await import('./cli/profiles')).rename(args, flags),
  mcp: async (flags) => (await import('./mcp/server')).serveMcp(flags),
  stdio: async (flags) => (await import('./stdio')).serveStdio(flags),
  watch: async (flags) => (await import('./cli/watch')).watch(flags),
};

async function callOnce(command: string, args: Args, flags: CommonFlags) {
  const session = new Session({...flags, agent: flags.agent ?? SHELL_AGENT}, {keepsBrowser: true});
  const reply = await session.call(command, args, {
    onProgress: ({done, total, message}) => process.stderr.write(`[${done}/${total}] ${oneLine(message)}\n`),
  });
  show(reply, flags, command === 'commands' && reply.ok ? JSON.stringify(reply.data, null, 2) : undefined);
  await session.close();
}

async function main(words: string[]) {
  let command;
  try {
    requireNode();
    const {usage, args, flags} = readWords(words);
    command = usage?.name;
    if (flags.version) console.log(VERSION);
    else if (flags.help || !command) process.stdout.write((await import('./cli/help')).helpText(usage));
    else await (RUN[command]?.(flags, args) ?? callOnce(command, args, flags));
  } catch (error) {
    const failure = error instanceof UnknownWord ? (await import('./cli/help')).withSuggestion(error) : error;
    show(refusal(command, failure), {json: words.includes('--json')});
  }
}

void main(process.argv.slice(2));
// The reader has gone, as `head` does. Leaving closes the socket, which cancels whatever still runs.
process.stdout.on('error', () => process.exit(process.exitCode ?? 1));
