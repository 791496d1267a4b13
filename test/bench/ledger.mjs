// Reading a ledger of 200,000 records, and what recording adds to an action.
import {readFileSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {BIN, freshFolder, runProgram} from '../support/agent.js';
import {appendToLedger, records, startHost, unstamped} from '../support/ledger.js';
import {median} from './support/measure.mjs';

const [DAYS, TASKS_A_DAY, CLICKS_A_TASK] = [20, 100, 49];
const AGENTS = 20;
const ROUNDS = 11;
const ACTIONS = 2000;

const row = (figure, value, unit) => ({figure, value: Number(value.toPrecision(3)), unit});

/** A task is 100 records: its clicks, a claim and an execution. */
function fill(home) {
  for (let day = DAYS - 1, task = 0; day >= 0; day--) {
    const at = Date.now() - day * 86_400_000;
    for (let left = TASKS_A_DAY; left; left--) {
      const common = {at, agent: `agent-${++task % AGENTS}`};
      const proof = {...common, check_id: `check-${task}`};
      const clicks = Array.from({length: CLICKS_A_TASK}, () => records.click(common));
      appendToLedger(home, [...clicks, records.claim({...proof, event: true}), records.execution(proof)], at);
    }
  }
}

/** One call from a shell, from the start of Node to its exit. */
async function measure(home, words, isRight) {
  const [probe, peak] = [join(home, 'peak.cjs'), join(home, 'peak')];
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync(__dirname + '/peak', '' + process.resourceUsage().maxRSS))`,
  );
  const started = performance.now();
  const {stdout, stderr} = await runProgram(
    process.execPath,
    ['-r', probe, BIN, ...words, '--agent=agent-3', '--json'],
    {
      env: {...process.env, TABWITNESS_HOME: home},
    },
  );
  const ms = performance.now() - started;
  if (!isRight(JSON.parse(stdout).data)) throw new Error(`${words}: ${stdout.slice(0, 500)}${stderr}`);
  return {ms, mb: Number(readFileSync(peak, 'utf8')) / 1024};
}

async function reading(name, rounds, ...call) {
  const runs = [];
  while (runs.length < rounds) runs.push(await measure(...call));
  return [
    row(`${name}, 200,000 records`, median(runs.map(({ms}) => ms)), 'ms'),
    row(`${name}, peak memory`, Math.max(...runs.map(({mb}) => mb)), 'MB'),
  ];
}

/** An action waits for its intent's round trip, and its reply follows its outcome through the same pipe. */
async function recording(home) {
  const host = await startHost({home});
  await host.ask('readDossier', {agent: 'ann'});
  const started = performance.now();
  for (let count = 0; count < ACTIONS; count++) {
    const [intent, activity] = records.click().map(unstamped);
    const {error} = await host.ask('recordIntent', intent);
    if (error) throw new Error(error.message);
    host.tell({type: 'activity', activity});
  }
  const ms = (performance.now() - started) / ACTIONS;
  await host.stop();
  return row('Recording an action: both records through the host, mean', ms, 'ms');
}

export default async function ledger() {
  const home = freshFolder('tw-bench-');
  const isWhole = ({subject, totals}) => subject.examined === 200_000 && totals.proven === 100;
  try {
    fill(home);
    return [
      ...(await reading('`history`, latest page', ROUNDS, home, ['history'], ({entries}) => entries.length === 20)),
      ...(await reading('`evidence` after the catalog is deleted', 1, home, ['evidence'], isWhole)),
      ...(await reading('`evidence` for one agent', ROUNDS, home, ['evidence'], isWhole)),
      ...(await reading(
        '`history` searching for what is not there',
        1,
        home,
        ['history', 'plums'],
        ({entries}) => !entries.length,
      )),
      await recording(home),
    ];
  } finally {
    rmSync(home, {recursive: true, force: true});
  }
}
