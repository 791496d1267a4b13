// Command lines as text. Quotes mean what they mean in a POSIX shell, and nothing is expanded or run.
import {split} from 'shlex';
import {Failure} from '../../../shared/request/failure';

/** A comment, or a command up to the first line end that is neither quoted nor escaped. A lone quote takes the rest. */
const LINE = /^[ \t]*#.*|(?:[^\n'"\\$]+|\\[^]?|\$'(?:[^'\\]|\\[^])*'|\$|'[^']*'|"(?:[^"\\]|\\[^])*"|['"][^]*)+/gm;

/** The commands of a script, without its blank lines and comments. */
export function commandLinesIn(script: string): string[] {
  const lines = script.replace(/\r\n?/g, '\n').match(LINE) ?? [];
  return lines.filter((line) => !/^\s*(#|$)/.test(line));
}

export function wordsIn(line: string): string[] {
  try {
    return split(line);
  } catch {
    // The line is not quoted back, since it may hold a secret.
    throw new Failure('PROTOCOL', 'a quote is not closed', {
      hint: `Quote as in a shell: fill 'textbox "Name"' "O'Neil".`,
    });
  }
}
