#!/usr/bin/env node
import {program} from 'commander';
import {VERSION} from '../../shared/product';
import {Session, type SessionOptions} from './session';
import {serveStdio} from './stdio';

program
  .name('tabwitness')
  .version(VERSION)
  .command('stdio')
  .description('Serve JSON requests, one a line.')
  .option('--agent <name>', 'the name that the user sees')
  .option('--isolated', 'start a private browser with an empty profile')
  .option('--headed', 'show the isolated browser')
  .action(async (options: SessionOptions) => {
    const session = new Session(options);
    await serveStdio(session);
    await session.close();
  });

await program.parseAsync();
