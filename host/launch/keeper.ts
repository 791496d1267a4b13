// Keeps an isolated browser between an agent's calls from a shell, and passes their connections on to it.
// It ends with the agent's last tab, or when no call has come for a while. Its stdout says why it could not start.
import {once} from 'node:events';
import {closeSync, existsSync} from 'node:fs';
import {pipeline} from 'node:stream';
import {Failure} from '../../shared/request/failure';
import {DEFAULT_TIMEOUT_MS, KEPT_MINUTES} from '../../shared/limits';
import {Connection} from '../agent/connection';
import {keptSocketPath} from '../paths';
import {connect, isListening, listen} from '../sockets';
import type {IsolatedOptions} from './isolated';

const [agent = '', given = '{}'] = process.argv.slice(2);
const options = JSON.parse(given) as IsolatedOptions;
const path = keptSocketPath(agent, options.profile);

async function keep() {
  // Two first calls may each have started a keeper.
  const exitIfSecond = async () => (await isListening(path)) && process.exit();
  const link = await new Connection({...options, isolated: true}).link().finally(exitIfSecond);

  let callers = 0;
  let lastCall = Date.now();
  const end = () => {
    server.close();
    process.exit();
  };
  const endIfUnused = async () => {
    const asked = lastCall;
    const reply = await link.call({agent, command: 'tabs', args: {}}, DEFAULT_TIMEOUT_MS);
    if (!callers && asked === lastCall && !(reply.ok && (reply.data.tabs as unknown[]).length)) end();
  };
  const server = listen(path, (caller) => {
    callers++;
    lastCall = Date.now();
    caller.on('error', () => caller.destroy());
    connect(link.path).then((host) => pipeline(caller, host, caller, () => undefined), end);
    caller.once('close', () => {
      lastCall = Date.now();
      if (!--callers) endIfUnused().catch(end);
    });
  });
  await once(server, 'listening');
  link.once('close', end);
  setInterval(() => {
    const isUnreachable = !existsSync(path);
    if (!callers && (isUnreachable || Date.now() - lastCall > KEPT_MINUTES * 60_000)) end();
  }, 1000);
}

keep().then(
  () => closeSync(1),
  (error: unknown) => process.stdout.write(JSON.stringify(Failure.from(error)), () => process.exit(1)),
);
