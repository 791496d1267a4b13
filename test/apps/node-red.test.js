import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {startNodeRed} from '../support/apps';
import {useIsolatedBrowser} from '../support/isolated';
import {refIn} from '../support/refs';

const world = useIsolatedBrowser();
const account = {username: 'ann', password: 'correct-horse-9'};
const existing = [
  {id: 'flow', type: 'tab', label: 'Flow 1'},
  {
    id: 'code',
    type: 'function',
    z: 'flow',
    name: 'Tidy up',
    func: 'return msg;',
    outputs: 1,
    x: 200,
    y: 400,
    wires: [[]],
  },
];
let app;
beforeAll(async () => (app = await startNodeRed({...account, flows: existing})), 300_000);
afterAll(() => app.stop());

const deployed = () => JSON.parse(readFileSync(join(app.folder, 'flows.json'), 'utf8'));

async function act(command, args) {
  const report = await world.run(command, {timeout_ms: 30_000, ...args});
  if (report.next !== 'proceed') throw new Error(`${command}: ${JSON.stringify(report)}`);
  return report;
}

async function openEditor() {
  const {view} = await act('open', {url: app.url});
  if (view.text.includes('button "Login"')) {
    await act('fill', {target: 'textbox "Username"', value: account.username});
    await act('fill', {target: 'textbox "Password"', value: account.password});
    await act('click', {target: 'button "Login"', expect: {text: 'Tidy up'}});
  }
  await world.run('wait', {text: 'Tidy up'});
  const {text} = await world.run('snapshot');
  return {text, canvas: refIn(text, 'hint:"red-ui-workspace-chart"')};
}

async function deploy() {
  await act('click', {target: 'link "Deploy"', expect: {text: 'Successfully deployed'}});
}

test('two nodes are dragged in, wired, renamed and deployed', async () => {
  const {text, canvas} = await openEditor();

  const inject = await act('drag', {target: refIn(text, '"inject"'), to: canvas, to_offset: {x: 150, y: 100}});
  const debug = await act('drag', {target: refIn(text, '"debug"'), to: canvas, to_offset: {x: 400, y: 200}});
  await act('drag', {target: refIn(inject.changes, 'port-output'), to: refIn(debug.changes, 'port-input')});
  await act('click', {
    target: refIn(debug.changes, 'clickable "debug 1"'),
    count: 2,
    expect: {target: 'button "Done"'},
  });
  await act('fill', {target: 'textbox "Name"', value: 'Show the time'});
  await act('click', {target: 'button "Done"'});
  await deploy();

  const [source, sink] = ['inject', 'debug'].map((type) => deployed().find((node) => node.type === type));
  expect(source.wires).toEqual([[sink.id]]);
  expect(sink.name).toBe('Show the time');
  expect(world.agent.heard.join()).not.toContain(account.password);
}, 120_000);

test("a function node's code is replaced exactly", async () => {
  const code = 'if (msg.payload) {\n    msg.items = [{name: "a"}, {name: `b`}];\n}\n  return {...msg};';
  const {text} = await openEditor();

  const editor = {target: 'textbox "Editor content"'};
  await act('click', {target: refIn(text, 'clickable "Tidy up"'), count: 2, expect: editor});
  const filled = await world.run('fill', {...editor, value: code, timeout_ms: 30_000});
  const done = await world.run('click', {target: 'button "Done"', timeout_ms: 30_000});
  await deploy();

  // Monaco throws if it is closed while its worker is still answering, as happens on a slow machine.
  if (done.next !== 'proceed')
    expect(done).toMatchObject({reason: 'script_error', errors: [expect.stringContaining('is disposed')]});
  expect(filled.reason).toBe('value_kept');
  expect(deployed().find(({id}) => id === 'code').func).toBe(code);
}, 120_000);
