// What an app said in answer to an action: the messages among the action's changes, or at the top of the next page.
import type {Report} from '../action/report';

/** In a flow's `answer` this stands for any words, and as a line of its own for any other messages. */
export const ANYTHING = '*';
const MOST_MESSAGES = 4;
const KEPT_CHARS = 150;

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
/** A line of a view or of `changes`, less its quoted texts: its mark, indent, ref and role, and whether it has pieces. */
const LINE = /^(?:([+~-]) )?( *)(?:@e\d+ )?([a-z]*)(?:[^:(]*(?<!hint|error|options)(:))?/;
const NOT_NEW = /\((moved|redrawn|still here)/;
const SPEAKING = new Set(['', 'text', 'alert', 'status', 'heading', 'dialog', 'alertdialog']);
const SIGNS = new Set(['row', 'listitem', 'article', 'clickable', 'button']);
const MOST_SIGNS = 2;
/** An initial or a number says nothing that lasts. */
const HAS_WORD = /\p{L}{2}|\p{Lo}|\p{So}/u;
const ANNOUNCING = new Set(['alert', 'status']);
/** What stands in these is a record or the page's frame, and no message. */
const SILENT = /^(row|table|grid|listitem|article|tree|menu|tablist|navigation|banner|contentinfo|complementary)$/;
const SENTENCE_END = /[.!。]$/;
/** Whether one of these is seen is a matter of timing. */
const PROGRESS = /(…|\.\.\.)$|^(loading|saving|sending|please wait)$/i;

export const hasWritten = ({requests = []}: Partial<Report>) =>
  requests.some(({method, status = 0}) => method !== 'GET' && status > 0 && status < 400);

interface Message {
  text: string;
  /** A `sign` is a row, an item or a label, which is the answer only where the app says nothing else. */
  kind: 'announced' | 'plain' | 'sign';
}

function parseLine(line: string) {
  const bare = line.replace(QUOTED, '""');
  const [, mark, indent = '', role = '', hasPieces] = LINE.exec(bare) ?? [];
  const [own = '', note = ''] = bare.split(/(?=\()/, 2);
  const texts = (line.match(QUOTED) ?? []).slice(0, own.match(QUOTED)?.length ?? 0).map(textIn);
  const hasName = /^[^=:]*""/.test(own);
  const text = hasPieces ? texts.join(' ') : hasName ? (texts[0] ?? '') : '';
  const isNew = mark !== '-' && !NOT_NEW.test(note) && !(note.includes('came and went') && PROGRESS.test(text));
  return {depth: indent.length, role, text: isNew ? text : ''};
}

function messagesAmong(lines: string[]): Message[] {
  const messages: Message[] = [];
  const ancestors: {depth: number; role: string}[] = [];
  for (const {depth, role, text} of lines.map(parseLine)) {
    while ((ancestors.at(-1)?.depth ?? -1) >= depth) ancestors.pop();
    const isAnnounced = [...ancestors, {role}].some((each) => ANNOUNCING.has(each.role));
    const isSilent = !isAnnounced && ancestors.some((each) => SILENT.test(each.role));
    ancestors.push({depth, role});

    // Many apps put their messages in a list. An item that is a record is seldom a sentence.
    const speaks = SPEAKING.has(role) || (role === 'listitem' && (isAnnounced || SENTENCE_END.test(text)));
    if (!HAS_WORD.test(text)) continue;
    if (speaks && !isSilent) messages.push({text, kind: isAnnounced ? 'announced' : 'plain'});
    else if (SIGNS.has(role)) messages.push({text, kind: 'sign'});
  }
  return messages;
}

function textIn(quoted: string): string {
  try {
    return JSON.parse(quoted) as string;
  } catch {
    // Masking a secret can cut an escape in two.
    return quoted.slice(1, -1);
  }
}

const textsOf = (messages: Message[]) => [...new Set(messages.map(({text}) => text))];

/** A message as a flow keeps it: cut between words if it is long, and with no star of its own. */
function asKept(message: string): string {
  const text = message.replaceAll(ANYTHING, ' ');
  return text.length <= KEPT_CHARS ? text : `${text.slice(0, KEPT_CHARS).replace(/ \S*$/, '')} …`;
}

/** Every message in the lines of a view or of `changes`. */
export const messagesIn = (lines: string[]) => textsOf(messagesAmong(lines).filter(({kind}) => kind !== 'sign'));
export const signsIn = (lines: string[]) => textsOf(messagesAmong(lines).filter(({kind}) => kind === 'sign'));

/** Most of a whole page is its own content, so only what it announces, or else its first words, are its answer. */
export function pageAnswer(lines: string[]): string[] | undefined {
  const announced = textsOf(messagesAmong(lines).filter(({kind}) => kind === 'announced'));
  const first = (announced.length ? announced : messagesIn(lines)).slice(0, MOST_MESSAGES - 1);
  return first.length ? [...first.map(asKept), ANYTHING] : undefined;
}

/** An empty answer means that the app said nothing. Changes with many messages are in effect a new page. */
export function changesAnswer(changes: string[]): string[] | undefined {
  const [messages, signs] = [messagesIn(changes), signsIn(changes)];
  if (!messages.length && signs.length <= MOST_SIGNS) return signs.map(asKept);
  return messages.length <= MOST_MESSAGES ? messages.map(asKept) : pageAnswer(changes);
}

/** The ledger keeps no view, so the record of a write that led to a new page keeps that page's answer. */
export function withAnswer(data: Record<string, unknown>): Record<string, unknown> {
  const report = data as Partial<Report>;
  if (!report.view || !hasWritten(report)) return data;
  return {...data, answer: pageAnswer(report.view.text.split('\n'))};
}
