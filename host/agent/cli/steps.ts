// A batch's command lines, as the requests that they stand for.
import {LIMITS} from '../../../shared/limits';
import {Failure} from '../../../shared/request/failure';
import {flagOf} from './arguments';
import {commandLinesIn, wordsIn} from './script';
import {readWords} from './words';

type Args = Record<string, unknown>;

function noInput(name: string): never {
  throw new Failure('PROTOCOL', `a step cannot read ${name} from stdin`, {hint: 'Write the value in the step.'});
}

function requestIn(line: string) {
  // What follows a line end would otherwise become a value of the first command.
  if (commandLinesIn(line).length > 1)
    throw new Failure('PROTOCOL', 'it holds several lines', {hint: 'Give each command as a step of its own.'});
  const words = wordsIn(line.trimStart().replace(/^tabwitness\s/, ''));
  if (/^batch$/i.test(words[0] ?? '')) throw new Failure('PROTOCOL', 'a batch cannot hold a batch');
  const {usage, args, flags} = readWords(words, noInput);
  const [flag] = Object.keys(flags).filter((name) => !(name in args));
  if (flag) throw new Failure('PROTOCOL', `${flagOf(flag)} is not for one step`, {hint: 'Give it to the batch.'});
  if (!usage) throw new Failure('PROTOCOL', 'it is empty');
  return {command: usage.name, args};
}

/** `args` has not been checked yet. Whatever is not a command line is left for that check. */
export function withLinesRead(args: Args): Args {
  if (!Array.isArray(args.steps) || args.steps.length > LIMITS.batchSteps) return args;
  const steps = args.steps.map((step: unknown, index) => {
    try {
      return typeof step === 'string' ? requestIn(step) : step;
    } catch (error) {
      const {message, hint} = Failure.from(error);
      throw new Failure('PROTOCOL', `batch step ${index + 1}: ${message}`, {hint});
    }
  });
  return {...args, steps};
}
