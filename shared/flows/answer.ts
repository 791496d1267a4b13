// What an app said in answer to an action: the messages among the action's changes, or at the top of the next page.
import type {Report} from '../action/report';

/** In a flow's `answer` this stands for any words, and as a line of its own for any other messages. */
export const ANYTHING = '*';
const MOST_MESSAGES = 4;
const KEPT_CHARS = 150;

/** A line of a view or of `changes`: its mark, indent, ref, role, quoted text, and the rest. */
const LINE = /^(?:([+~-]) )?( *)(?:@e\d+ )?([a-z]*) ?("(?:[^"\\]|\\.)*")?(.*)$/;
const SPEAKING = new Set(['', 'text', 'alert', 'status', 'heading', 'dialog', 'alertdialog']);
const ANNOUNCING = new Set(['alert', 'status']);
/** What stands in these is a record or the page's frame, and no message. */
const SILENT = /^(row|table|grid|listitem|article|tree|menu|tablist|navigation|banner|contentinfo|complementary)$/;
/** Whether one of these is seen is a matter of timing. */
const PROGRESS = /(…|\.\.\.)$|^(loading|saving|sending|please wait)$/i;

export const hasWritten = ({requests = []}: Partial<Report>) =>
  requests.some(({method, status = 0}) => method !== 'GET' && status > 0 && status < 400);

interface Message {
  text: string;
  isAnnounced: boolean;
}

function messagesAmong(lines: string[]): Message[] {
  const messages: Message[] = [];
  const ancestors: {depth: number; role: string}[] = [];
  for (const line of lines) {
    const [, mark, indent = '', role = '', quoted, rest = ''] = LINE.exec(line) ?? [];
    while ((ancestors.at(-1)?.depth ?? -1) >= indent.length) ancestors.pop();
    ancestors.push({depth: indent.length, role});
    if (!quoted || mark === '-' || !SPEAKING.has(role) || rest.includes('(moved)')) continue;

    const text = textIn(quoted);
    const isAnnounced = ancestors.some((each) => ANNOUNCING.has(each.role));
    const isSilent = !isAnnounced && ancestors.some((each) => SILENT.test(each.role));
    const isProgress = rest.includes('(came and went)') && PROGRESS.test(text);
    if (/[\p{L}\p{So}]/u.test(text) && !isSilent && !isProgress) messages.push({text, isAnnounced});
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
export const messagesIn = (lines: string[]) => textsOf(messagesAmong(lines));

/** Most of a whole page is its own content, so only what it announces, or else its first words, are its answer. */
export function pageAnswer(lines: string[]): string[] | undefined {
  const messages = messagesAmong(lines);
  const announced = messages.filter(({isAnnounced}) => isAnnounced);
  const first = textsOf(announced.length ? announced : messages).slice(0, MOST_MESSAGES - 1);
  return first.length ? [...first.map(asKept), ANYTHING] : undefined;
}

/** An empty answer means that the app said nothing. Changes with many messages are in effect a new page. */
export function changesAnswer(changes: string[]): string[] | undefined {
  const messages = messagesIn(changes);
  return messages.length <= MOST_MESSAGES ? messages.map(asKept) : pageAnswer(changes);
}

/** The ledger keeps no view, so the record of a write that led to a new page keeps that page's answer. */
export function withAnswer(data: Record<string, unknown>): Record<string, unknown> {
  const report = data as Partial<Report>;
  if (!report.view || !hasWritten(report)) return data;
  return {...data, answer: pageAnswer(report.view.text.split('\n'))};
}
