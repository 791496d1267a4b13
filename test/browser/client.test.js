import {readdirSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {runProgram} from '../support/agent';
import {eventually} from '../support/personal';
import {COUNTER} from '../support/site';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();

/** Runs the body of an async function in a project that depends on the package, and gives what it returns. */
async function script(body, env) {
  const code = `import {connect, Failure} from 'tabwitness';
    const url = '${world.site.publish(COUNTER)}';
    console.log(JSON.stringify(await (async () => {${body}})()));`;
  const options = {cwd: world.project(), env: {...process.env, TABWITNESS_HOME: world.home, ...env}};
  const {stdout, stderr} = await runProgram(process.execPath, ['--input-type=module', '-e', code], options);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

test('a method gives the data or throws the failure, and call gives the envelope', async () => {
  const [report, thrown, envelope, clicks] = await script(`
    const browser = await connect();
    await browser.open({url});
    return [
      await browser.click({target: 'Add to cart'}),
      await browser.click({target: '"Pay"', timeout_ms: 500}).catch((error) => error instanceof Failure && error),
      await browser.call('click', {tagret: 'Add to cart'}),
      await browser.eval({js: 'log.length'}),
    ];`);

  expect(report).toMatchObject({verdict: 'changed', next: 'proceed'});
  expect(thrown).toMatchObject({code: 'NOT_FOUND', evidence: {sent: false}});
  expect(envelope).toMatchObject({ok: false, error: {code: 'PROTOCOL', evidence: {sent: false}}});
  expect(clicks).toEqual({value: 1});
});

test('a signal cancels a call, and a script that blocks for a while loses none', async () => {
  const [cancelled, waited] = await script(`
    const browser = await connect();
    await browser.open({url});
    const cancelled = await browser.call('wait', {text: 'Never'}, {signal: AbortSignal.timeout(100)});
    const waiting = browser.call('wait', {text: 'Never', timeout_ms: 1000});
    setTimeout(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2700), 501);
    return [cancelled, await waiting];`);

  expect([cancelled.error.code, waited.error.code]).toEqual(['ABORTED', 'TIMEOUT']);
});

test("a misspelt option does not fall through to the user's browser", async () => {
  expect(await script('return connect({isloated: true}).catch((error) => error.hint)')).toContain(
    'Did you mean "isolated"',
  );
});

test('a script that never disconnects still ends, and its isolated browser goes', async () => {
  const scratch = world.folder();

  const {verdict} = await script('return (await connect({isolated: true})).open({url})', {TMPDIR: scratch});

  expect(verdict).toBe('navigated');
  await eventually(() => !readdirSync(scratch).length);
});

test('the declarations accept right calls and refuse wrong ones, with no other package', async () => {
  const cwd = world.project();
  writeFileSync(
    join(cwd, 'use.mts'),
    `import {connect, Failure, type Report} from 'tabwitness';
    const browser = await connect({agent: 'typed'});
    const report: Report = await browser.click({target: '@e1', expect: {state: 'checked'}}, {onProgress: ({done}) => done + 1});
    const ref: string = (await browser.find({target: 'role:link'})).matches[0].ref;
    const reply = await browser.call('snapshot');
    const text: string = reply.ok ? reply.data.text : reply.error.hint;
    await browser.back().catch((error) => error instanceof Failure && error.code === 'ABORTED');
    // @ts-expect-error
    await browser.click();
    // @ts-expect-error
    await browser.click({target: '@e1', button: 'top'});
    // @ts-expect-error
    report.verdict === 'success';`,
  );
  const tsc = [resolve('node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'use.mts'];

  expect(await runProgram(process.execPath, tsc, {cwd})).toEqual({code: 0, stdout: '', stderr: ''});
});
