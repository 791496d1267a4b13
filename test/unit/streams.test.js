import {once} from 'node:events';
import {Readable} from 'node:stream';
import fc from 'fast-check';
import {readLines} from '../../host/lines';
import {encodeFrame, readFrames} from '../../host/native/framing';
import {holds} from '../support/seeded';

const cuts = fc.array(fc.nat());

/** The bytes as a stream that breaks at the given places. */
function inPieces(bytes, places) {
  const edges = [0, ...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return Readable.from(edges.slice(1).map((edge, index) => bytes.subarray(edges[index], edge)));
}

async function linesOf(bytes, places = [], maxBytes) {
  const heard = [];
  const input = inPieces(Buffer.from(bytes), places);
  readLines(input, (line) => heard.push(line), {maxBytes, onTooLong: (start) => heard.push({tooLong: start[0]})});
  await once(input, 'end');
  return heard;
}

async function framesOf(bytes, places = []) {
  const messages = [];
  const input = inPieces(bytes, places);
  readFrames(input, (message) => messages.push(message));
  const error = await once(input, 'end').then(
    () => undefined,
    ({message}) => message,
  );
  return {messages, error};
}

describe('lines', () => {
  test('are the same wherever the bytes break, and with any line end, blank lines or a BOM', () => {
    const line = fc.string({unit: 'binary'}).map((text) => JSON.stringify(text));
    const ending = fc.constantFrom('\n', '\r\n', '\r', '\n\n', '\r\n \r\n');
    return holds(
      fc.asyncProperty(
        fc.array(line),
        ending,
        fc.constantFrom('', '\ufeff'),
        cuts,
        async (lines, end, mark, places) => {
          expect(await linesOf(mark + lines.join(end), places)).toEqual(lines);
        },
      ),
    );
  });

  test('one that is not UTF-8 is reported, and its neighbours are kept', async () => {
    const heard = [];
    const input = Readable.from([Buffer.from('Zoë\n'), Buffer.from('Zoë\nend', 'latin1')]);
    readLines(input, (line) => heard.push(line), {onNotUtf8: () => heard.push('not UTF-8')});
    await once(input, 'end');

    expect(heard).toEqual(['Zoë', 'not UTF-8', 'end']);
  });

  test('one past the limit is reported once, and its neighbours are kept', () =>
    holds(
      fc.asyncProperty(fc.array(fc.integer({min: 1, max: 30})), cuts, async (lengths, places) => {
        const lines = lengths.map((length) => 'x'.repeat(length));
        const expected = lines.map((line) => (line.length > 15 ? {tooLong: 'x'} : line));
        expect(await linesOf(lines.join('\n'), places, 15)).toEqual(expected);
      }),
    ));
});

describe('native frames', () => {
  test('have the length in bytes before them, least significant first', () => {
    expect([...encodeFrame('é')]).toEqual([4, 0, 0, 0, 0x22, 0xc3, 0xa9, 0x22]);
  });

  test('come out as they went in, wherever the bytes break', () =>
    holds(
      fc.asyncProperty(fc.array(fc.jsonValue({stringUnit: 'binary'})), cuts, async (sent, places) => {
        const {messages, error} = await framesOf(Buffer.concat(sent.map(encodeFrame)), places);
        expect(JSON.stringify(messages)).toBe(JSON.stringify(sent));
        expect(error).toBeUndefined();
      }),
    ));

  test('noise after a frame loses nothing before it, and never throws', () =>
    holds(
      fc.asyncProperty(fc.uint8Array(), cuts, async (noise, places) => {
        const {messages} = await framesOf(Buffer.concat([encodeFrame({first: 1}), noise]), places);
        expect(messages[0]).toEqual({first: 1});
      }),
    ));

  test.each([
    ['stray text', Buffer.from('Welcome back!\n'), /a frame of \d+ bytes/],
    ['a frame that is not JSON', Buffer.from([1, 0, 0, 0, 0x7b]), /not JSON/],
  ])('%s ends the stream, and nothing after it is believed', async (_, bytes, cause) => {
    const {messages, error} = await framesOf(Buffer.concat([bytes, encodeFrame('later')]), [bytes.length]);

    expect(error).toMatch(cause);
    expect(messages).toEqual([]);
  });
});
