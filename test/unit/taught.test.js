import {draftFlow} from '../../shared/flows/draft';
import {callsFrom} from '../../shared/flows/taught';

const SHOP = 'https://shop.example/';
const click = (at, role, name, more) => ({
  ...{at, kind: 'step', command: 'click', element: {role, name}, elementId: name},
  ...more,
});
const write = (at, endedAt = at + 50, status = 200) => ({kind: 'write', at, endedAt, status});
const said = (at, text) => ({kind: 'changes', at, lines: [`+ "${text}"`]});

function stepsOf(...events) {
  const open = {at: 0, kind: 'step', command: 'open', args: {url: SHOP}};
  const {calls} = callsFrom([open, ...events].map((event) => ({tab: 1, url: SHOP, ...event})));
  return draftFlow(calls).flow.steps.slice(1);
}

test("a step's write and the app's answer are kept, in whatever order they were heard", () => {
  const [step] = stepsOf(said(1100, 'Saved'), write(1010), click(1000, 'button', 'Save'), said(9000, 'Tip of the day'));

  expect(step.seen).toEqual({writes: true, answer: ['Saved']});
});

test("the page's own later write is no part of a step", () => {
  expect(stepsOf(click(1000, 'button', 'More'), write(5000))[0].seen).toBeUndefined();
});

test('a write that the next page sends as it loads is no part of the link that led there', () => {
  const arrived = {kind: 'arrived', at: 1100, isNewDocument: true};

  expect(stepsOf(click(1000, 'link', 'Ann Lee'), arrived, write(1300))[0].seen).toBeUndefined();
});

test('an answer that the person did not wait for is not taken to be silence', () => {
  const [step] = stepsOf(click(1000, 'button', 'Save'), write(1010, 3000), click(1500, 'link', 'Home'));

  expect(step.seen.answer).toEqual(['*']);
});

test('a try that the server refused is left out', () => {
  const steps = stepsOf(
    click(1000, 'button', 'Save'),
    write(1010, 1020, 422),
    click(5000, 'button', 'Save'),
    write(5010),
  );

  expect(steps).toHaveLength(1);
});

test.each([
  ['a button that sent one write', 'button', [write(1010)], [undefined]],
  ['a button that counts', 'button', [write(1010), write(1110)], [undefined, undefined]],
  ['a cell', 'gridcell', [], [{count: 2}]],
])('a double click on %s', (_, role, writes, args) => {
  const steps = stepsOf(click(1000, role, 'It'), click(1100, role, 'It'), {kind: 'double_click', at: 1150}, ...writes);

  expect(steps.map((step) => step.args)).toEqual(args);
});

test('a click on plain text counts only if the page answered it', () => {
  const idle = {mayBeIdle: true};
  const steps = stepsOf(click(1000, 'text', 'Nothing', idle), click(2000, 'text', 'Card', idle), said(2100, 'Details'));

  expect(steps.map(({target}) => target.name)).toEqual(['Card']);
});

test('an upload stands for the click that opened the chooser, and its path has no default', () => {
  const upload = {
    at: 3000,
    kind: 'step',
    command: 'upload',
    elementId: 'photo',
    element: {role: 'button', name: 'Photo'},
    args: {files: ['a.png']},
  };
  const events = [click(1000, 'button', 'Attach'), {kind: 'file_chooser', at: 1010}, upload];
  const {flow} = draftFlow(callsFrom(events.map((event) => ({tab: 1, url: SHOP, ...event}))).calls);

  expect(flow.steps.map(({command}) => command)).toEqual(['open', 'upload']);
  expect(flow.parameters.photo).toEqual({});
});
