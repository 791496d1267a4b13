import {execFile, spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {createInterface} from 'node:readline';

export const BIN = resolve('dist/host/tabwitness.js');
export const freshFolder = (prefix = 'tw-test-') => mkdtempSync(join(tmpdir(), prefix));

/** An action's report, or any command's data, whether it succeeded or not. */
export const reportOf = (envelope) => (envelope.ok ? envelope.data : envelope.error.evidence);

/** Runs a program to its end. It never rejects: `code` is the exit code. */
export function runProgram(program, words, {input = '', ...options} = {}) {
  return new Promise((done) => {
    const child = execFile(program, words, {maxBuffer: Infinity, ...options}, (error, stdout, stderr) =>
      done({code: error ? (error.code ?? error.signal) : 0, stdout, stderr}),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

/** One call of the built CLI. With `--json` the result has the `envelope`. */
export async function runCli(words, {home, env, bin = BIN, ...options}) {
  const ran = await runProgram(process.execPath, [bin, ...words], {
    ...options,
    env: {...process.env, TABWITNESS_HOME: home, ...env},
  });
  return words.includes('--json') ? {...ran, envelope: JSON.parse(ran.stdout)} : ran;
}

/** Drives the built `tabwitness stdio`. `agent.click({…})`, or any other command, resolves to its envelope. */
export function startAgent({home, flags = [], env = {}, bin = BIN}) {
  const child = spawn(process.execPath, [bin, 'stdio', ...flags], {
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
