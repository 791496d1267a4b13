// What a step keeps of its recorded outcome, to hold each replay to.
import {ANYTHING, changesAnswer, hasWritten, messagesIn} from './answer';
import type {Step} from './flow';
import type {Parameters} from './parameters';
import {reportOf, type Recorded} from './stretch';

type Report = ReturnType<typeof reportOf>;

/** An address's path, whose words say what kind of page it is. */
export function pathOf(url: string): string | undefined {
  const path = URL.parse(url)?.pathname;
  try {
    return path && decodeURIComponent(path);
  } catch {
    return path;
  }
}

const answerIn = ({answer, reason, changes = []}: Report) =>
  answer ?? (reason === 'document_replaced' ? undefined : changesAnswer(changes));

/** The last step of a job may commit with no request, as over a socket. A short message is then its answer. */
function unsentAnswerIn(report: Report): string[] | undefined {
  const {url, requests = [], changes} = report;
  const isQuiet = !!changes && !messagesIn(changes).length;
  const answer = url || requests.length || isQuiet ? undefined : answerIn(report);
  return answer?.length && !answer.includes(ANYTHING) ? answer : undefined;
}

/** Many pages send writes of their own as they load. A link's own write would have redirected to the page. */
function onlyFollowedLink(call: Recorded): boolean {
  const {url, requests = []} = reportOf(call);
  const wasRedirected = requests.some(({method, status = 0}) => method !== 'GET' && status >= 300);
  return call.element?.role === 'link' && !!url && !wasRedirected;
}

export function seenIn(call: Recorded, parameters: Parameters, isLast: boolean): Step['seen'] {
  const report = reportOf(call);
  const {verdict, reason, next, dialog, url} = report;
  // Whether a field's autosave falls within the watch is a matter of timing.
  const mayCommit = /^(click|press|dialog)$/.test(call.command);
  const writes = mayCommit && hasWritten(report) && !onlyFollowedLink(call);
  const isOver = !dialog && next !== 'wait' && verdict !== 'not_checked';

  let answer: string[] | undefined;
  if (isOver && writes) answer = answerIn(report);
  else if (isOver && mayCommit && isLast) answer = unsentAnswerIn(report);
  const path = isOver && writes && url ? pathOf(url) : undefined;
  const seen = {
    verdict,
    reason,
    next: next === 'proceed' || report.expect === 'not_met' ? undefined : next,
    writes: writes || undefined,
    dialog: dialog && parameters.within(dialog.message),
    answer: answer?.map((message) => parameters.within(message)),
    path: path && parameters.within(path),
  };
  return Object.values(seen).some((part) => part !== undefined) ? seen : undefined;
}
