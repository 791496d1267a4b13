import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {appendFileSync, mkdirSync, readdirSync, readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';

export const SHOP = 'https://shop.example';
export const dayOf = (at = Date.now()) => `${new Date(at).toISOString().slice(0, 10)}.jsonl`;
export const dayFile = (home, at) => join(home, 'ledger', dayOf(at));

let made = 0;
const stamp = (type, fields) => ({
  version: 1,
  type,
  profile: 'isolated',
  id: (++made).toString(16).padStart(12, '0'),
  at: Date.now(),
  agent: 'ann',
  ...fields,
});

/** Records as a host writes them. */
export const records = {
  /** The intent and the outcome of one click. */
  click({report, ...fields} = {}) {
    const intent = stamp('intent', {command: 'click', tab: 7, url: `${SHOP}/orders?page=3`, target: '@e12', ...fields});
    const data = {
      verdict: 'changed',
      reason: 'tree_delta',
      sent: true,
      next: 'proceed',
      watched_ms: 12,
      changes: ['+ alert "The order was saved"', '~ @e12 button "Save" [disabled]'],
      ...report,
    };
    const outcome = {
      level: 'external',
      origin: new URL(intent.url).origin,
      element: {role: 'button', name: 'Save', context: 'Order 12'},
      args: {target: '@e12', button: 'left', count: 1, modifiers: [], verdict: true},
      reply: {version: '1', ok: true, command: intent.command, data, duration_ms: 17},
    };
    return [intent, {...intent, ...outcome, ...fields, type: 'call'}];
  },
  /** A failure that came after the reply to `action`. */
  amendment: (action, reply, fields) =>
    stamp('amendment', {action: action.id, reply: {reason: 'write_failed', next: 'inspect', ...reply}, ...fields}),
  decision: (fields) => stamp('decision', {decision: 'allowed', summary: 'Allowed a click.', origin: SHOP, ...fields}),
  claim: (fields) =>
    stamp('claim', {
      claim: 'It was saved',
      status: 'guaranteed',
      check: {text: 'Saved'},
      check_id: 'c1',
      origin: SHOP,
      ...fields,
    }),
  execution: (fields) =>
    stamp('execution', {
      check_id: 'c1',
      origin: SHOP,
      url: `${SHOP}/done`,
      tab: 7,
      document: 'D',
      revision: 'r1',
      passed: true,
      actual: '"Saved"',
      read: ['"Saved"'],
      digest: 'd1',
      ...fields,
    }),
};

/** A string goes in as it is. */
export function appendToLedger(home, lines, at) {
  mkdirSync(join(home, 'ledger'), {recursive: true});
  const text = lines.flat().map((line) => (typeof line === 'string' ? line : `${JSON.stringify(line)}\n`));
  appendFileSync(dayFile(home, at), text.join(''));
}

export function ledgerText(home) {
  const files = readdirSync(join(home, 'ledger')).filter((name) => name.endsWith('.jsonl'));
  return files.map((name) => readFileSync(join(home, 'ledger', name), 'utf8')).join('');
}

/** The built native host, with the caller in the browser's place. No file of it can grow past `mostBytes`. */
export async function startHost({home, profile = 'p1', mostBytes}) {
  const limit = mostBytes ? `ulimit -f ${mostBytes / 512}; ` : '';
  const child = spawn('sh', ['-c', `${limit}exec "$0" "$1"`, process.execPath, resolve('dist/host/native.js')], {
    env: {...process.env, TABWITNESS_HOME: home},
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'close');
  const waiting = new Map();
  let [held, asked] = [Buffer.alloc(0), 0];
  child.stdin.on('error', () => {});
  child.stdout.on('data', (data) => {
    held = Buffer.concat([held, data]);
    for (let end; held.length >= 4 && held.length >= (end = 4 + held.readUInt32LE()); held = held.subarray(end)) {
      const message = JSON.parse(held.toString('utf8', 4, end));
      waiting.get(message.question ?? message.type)?.(message);
      waiting.delete(message.question);
    }
  });
  void exited.then(() => waiting.forEach((settle) => settle(undefined)));

  const tell = (message) => {
    const body = Buffer.from(JSON.stringify(message));
    child.stdin.write(Buffer.concat([Buffer.from(new Uint32Array([body.length]).buffer), body]));
  };
  const hear = (key) => new Promise((done) => (child.stdout.readable ? waiting.set(key, done) : done(undefined)));
  /** Resolves to `{result}` or `{error}`, or to nothing if the host has died. */
  const ask = (service, input) => {
    tell({type: 'question', question: ++asked, service, input});
    return hear(asked);
  };
  tell({type: 'hello', version: '0', profileId: profile});
  await hear('hello');
  return {child, exited, tell, ask, stop: () => (child.stdin.end(), exited)};
}

/** A record as the extension sends it. */
export const unstamped = (record) =>
  Object.fromEntries(Object.entries(record).filter(([name]) => !['version', 'type', 'profile'].includes(name)));
