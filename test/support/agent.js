import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {createInterface} from 'node:readline';

export const BIN = resolve('dist/host/tabwitness.js');
export const freshFolder = (prefix = 'tw-test-') => mkdtempSync(join(tmpdir(), prefix));

/** An action's report, or any command's data, whether it succeeded or not. */
export const reportOf = (envelope) => (envelope.ok ? envelope.data : envelope.error.evidence);

/** Drives the built `tabwitness stdio`. `agent.click({…})`, or any other command, resolves to its envelope. */
export function startAgent({home, flags = [], env = {}}) {
  const child = spawn(process.execPath, [BIN, 'stdio', ...flags], {
    env: {...process.env, TABWITNESS_HOME: home, ...env},
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const waiting = new Map();
  const heard = [];
  let lastId = 0;
  child.stdin.on('error', () => {});
  createInterface({input: child.stdout}).on('line', (line) => {
    heard.push(line);
    const envelope = JSON.parse(line);
    waiting.get(envelope.id)?.(envelope);
    waiting.delete(envelope.id);
  });

  const sendLine = (line, id) => {
    child.stdin.write(`${line}\n`);
    return new Promise((done) => waiting.set(id, done));
  };
  const call = (command, args) => sendLine(JSON.stringify({id: ++lastId, command, args}), lastId);
  const stop = async () => {
    child.stdin.end();
    const timer = setTimeout(() => child.kill(), 5000);
    await exited;
    clearTimeout(timer);
  };
  const own = {child, exited, heard, sendLine, call, stop, then: undefined};
  return new Proxy(own, {get: (_, name) => (name in own ? own[name] : (args) => call(name, args))});
}
