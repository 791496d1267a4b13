#!/usr/bin/env node
// Whatever one call from a shell does not need is imported only when it is asked for.
import {CommanderError, program} from 'commander';
import {Failure} from '../../shared/failure';
import {KEPT_MINUTES} from '../../shared/limits';
import {VERSION} from '../../shared/product';
import {refusal} from '../../shared/reply';
import {spokenName} from './cli/arguments';
import {show} from './cli/output';
import {addTableCommands, type CommonFlags} from './cli/table-commands';

const flags = () => program.opts<CommonFlags>();

program
  .name('tabwitness')
  .description('Lets agents work in your browser, and tells the truth about what each action did.')
  .version(VERSION)
  .option('--agent <name>', 'The name that the user sees. Calls under one name share tabs and refs.')
  .option('--profile <name>', 'Which browser profile, when several are connected.')
  .option(
    '--isolated',
    `Use a private browser with an empty profile. From a shell it stays until its last tab is closed or ${KEPT_MINUTES} minutes pass.`,
  )
  .option('--headed', 'Show the isolated browser.')
  .option('--json', 'Print the envelope instead of text.')
  .configureHelp({showGlobalOptions: true, subcommandTerm: (command) => spokenName(command.name())})
  .configureOutput({outputError: () => undefined})
  .addHelpText('after', '\nExit codes: 0 done, 1 could not run, 2 a check failed, 3 sent, but next is not proceed.')
  .exitOverride();

program.commandsGroup('Set up:');
for (const [name, description] of [
  ['install', 'Register the host with your browsers, and say what to do next.'],
  ['uninstall', 'Remove what install wrote. The ledger stays.'],
  ['doctor', 'Test each link to the browser, and name the fix for a broken one.'],
] as const) {
  const folders: string[] = [];
  program
    .command(name)
    .description(description)
    .option('--user-data-dir <folder>', 'For a browser that is started with this flag.', (folder) =>
      folders.push(folder),
    )
    .action(async () => (await import('./cli/setup')).SETUP[name](folders, flags(), performance.now()));
}
program
  .command('profiles')
  .description('List the browser profiles, or rename one.')
  .action(async () => (await import('./cli/profiles')).listProfiles(flags()))
  .command('rename <from> <to>')
  .description('Give a profile another name.')
  .action(async (from: string, to: string) => (await import('./cli/profiles')).rename(from, to, flags()));

program.commandsGroup('Serve and follow:');
program
  .command('mcp')
  .description('Serve MCP over stdio.')
  .action(async () => (await import('./mcp/server')).serveMcp(flags()));
program
  .command('stdio')
  .description('Serve JSON requests, one a line.')
  .action(async () => (await import('./stdio')).serveStdio(flags()));
program
  .command('watch')
  .description("Print each call's verdict as it happens.")
  .action(async () => (await import('./cli/watch')).watch(flags()));
program.helpCommand('help [command]', "Show a command's arguments and examples.");

// The reader has gone, as `head` does. Leaving closes the socket, which cancels whatever still runs.
process.stdout.on('error', () => process.exit(process.exitCode ?? 1));

const words = addTableCommands(program, process.argv.slice(2));
program.parseAsync(words, {from: 'user'}).catch((error: unknown) => {
  const json = words.includes('--json');
  if (!(error instanceof CommanderError)) show(refusal(program.args[0], error), {json});
  else if (/help|version/.test(error.code)) process.exitCode = error.exitCode;
  else {
    const message = error.message.replace(/^error: /, '').replaceAll('\n', ' ');
    const hint = 'Add --help for the usage. Put -- before a value that starts with a hyphen.';
    show(refusal(undefined, new Failure('PROTOCOL', message, {hint})), {json});
  }
});
