import fc from 'fast-check';
import {readReply} from '../../shared/request/read-reply';
import {framesIn} from '../support/corpus';
import {holds} from '../support/seeded';

test.each(framesIn('answers'))('%s is an answer, with its own words', (_, frame) => {
  const {outcome, kind, body} = readReply(frame);

  expect([outcome, kind, body.verdict, body.next]).toEqual([
    'answer',
    frame.command,
    frame.data.verdict,
    frame.data.next,
  ]);
});

test.each(framesIn('refusals'))("%s is a refusal, in the sender's words", (_, frame) => {
  const {code, message, hint} = frame.error;

  expect(readReply(frame)).toMatchObject({outcome: 'refusal', code, message, hint});
});

// The file's name starts with what the problem must name.
test.each(framesIn('unreadable'))('%s is unreadable', (name, frame) => {
  const named = name.slice(0, name.lastIndexOf('.'));
  const problem = expect.stringContaining(name.endsWith('kind') ? `"${named}": update` : `${named}: `);

  expect(readReply(frame)).toEqual({outcome: 'unreadable', problem});
});

const readable = fc.constantFrom(...[...framesIn('answers'), ...framesIn('refusals')].map(([, frame]) => frame));

test('an unknown field changes nothing', () => {
  const extended = (part, value) => part && {...part, added_later: value};
  const property = fc.property(readable, fc.jsonValue(), (frame, value) => {
    const {data, error} = frame;
    const newer = {...extended(frame, value), data: extended(data, value), error: extended(error, value)};
    expect(readReply(newer)).toEqual(readReply(frame));
  });
  holds(property);
});

test('a damaged frame is never thrown on, and a refusal never becomes an answer', () => {
  const field = fc.constantFrom('version', 'command', 'data', 'error', 'duration_ms');
  const property = fc.property(readable, field, fc.jsonValue(), (frame, name, value) => {
    expect([frame.ok ? 'answer' : 'refusal', 'unreadable']).toContain(readReply({...frame, [name]: value}).outcome);
  });
  holds(property, 500);
});
