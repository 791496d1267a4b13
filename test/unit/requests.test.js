import fc from 'fast-check';
import {withLinesRead} from '../../host/agent/cli/steps';
import {joining, split} from '../../shared/request/chunks';
import {COMMANDS} from '../../shared/commands';
import {parseRequest, readRequestLine} from '../../shared/request/parse';
import {holds} from '../support/seeded';

test.each(Object.keys(COMMANDS))("%s's examples are valid requests", (name) => {
  expect(COMMANDS[name].examples.map((args) => parseRequest(name, withLinesRead(args)).command)).toContain(name);
});

test('any arguments to any command are a request or a PROTOCOL refusal', () => {
  const requests = fc.constantFrom(...Object.keys(COMMANDS)).chain((name) => {
    const keys = fc.oneof(fc.constantFrom(...Object.keys(COMMANDS[name].args.shape), '__proto__'), fc.string());
    return fc.tuple(fc.constant(name), fc.dictionary(keys, fc.jsonValue(), {maxKeys: 3}));
  });
  holds(
    fc.property(requests, ([name, args]) => {
      try {
        return parseRequest(name, args).command === name;
      } catch (error) {
        return error.code === 'PROTOCOL';
      }
    }),
    3000,
  );
});

test('any message comes out of its chunks whole, though each crosses as UTF-8', () => {
  holds(
    fc.property(fc.string({unit: 'binary'}), fc.integer({min: 1, max: 40}), (text, size) => {
      const heard = [];
      const hear = joining((message) => heard.push(message));
      for (const part of split({type: 'reply', text}, size))
        hear(part.type === 'chunk' ? {...part, text: part.text.toWellFormed()} : part);
      expect(heard).toEqual([{type: 'reply', text}]);
    }),
  );
});

test("a line's command may have any letter case", () => {
  expect(readRequestLine('{"command": " Snapshot"}')).toEqual({command: 'snapshot'});
});
