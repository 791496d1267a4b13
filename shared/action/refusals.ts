// Whether the app said no, and in which words. Signs that need no language come first, and words only add to them.
import {clip, fold} from '../text';
import {refusalInAnswer} from './answers';
import type {Mark} from './marks';
import type {ActionRecord, Message, Messages, RecordedRequest} from './record';
import {finishedWrites, hasWritten, isFromNewPage} from './requests';

/** With more new lines than this beside it, a message is part of a new view rather than an answer. */
const FEW_LINES = 5;
const MOST_QUOTED = 5;

const FAILURE_WORDS = new RegExp(
  [
    /^\W*(error|oops|sorry)\s*([:!,.]|\d|$)|\ban error\b|went wrong/,
    /\b(could ?n[o']t|can ?n[o']t|can't|unable to)\b(?! be (undone|reversed))/,
    /(?<!\b(0|no|none) (\w+ )?)\b(invalid\b|incorrect\b|failed\b(?! \w+s\b))/,
    /\bnot (been )?(saved|sent|allowed|permitted|valid|authori[sz]ed)\b|\bis required\b|^please (enter|select|choose|fill|provide)\b/,
    /\bfatal error\b|\buncaught \w*exception\b|\bsession (has )?(expired|timed out)\b/,
    /\balready (exists|taken|in use)\b|\b(access|permission|card|payment) (was )?(denied|declined)\b/,
    /fehlgeschlagen|ungültig|échou|\béchec|invalide|inválid|no se pudo|não foi possível|не удалось|失败|失敗|실패/,
  ]
    .map(({source}) => source)
    .join('|'),
);
const SUCCESS_WORDS = /\b(success(fully)?|saved|sent|created|updated|added|deleted|removed|published)\b/;
/** Sites often tell of a deletion in red, and some are red all over. */
const PLAIN_SUCCESS = /\bsuccess(fully)?\b|^(\S+ ){0,3}(deleted|removed)\W*$|^saved\b/;
const DENIALS = /\b(not?|never|already|but|cannot)\b|n't\b/;
const SIGN_IN_PATH = /[/-](log-?_?in|sign-?_?in)\b/i;
const ABOUT_ACCOUNTS = /(log|sign)[-_ ]?(in|on|out|off|up)|auth|session|sso|passw|regist|account|verif|install|setup/i;

const has = ({marks}: Message, mark: Mark) => marks.includes(mark);
const soundsLikeFailure = ({text}: {text: string}) => FAILURE_WORDS.test(fold(text));

function isSuccess(message: Message): boolean {
  const words = fold(message.text);
  if (has(message, 'red'))
    return !has(message, 'error') && PLAIN_SUCCESS.test(words) && !DENIALS.test(words) && !soundsLikeFailure(message);
  const saysSo = has(message, 'notice') && !has(message, 'error') && SUCCESS_WORDS.test(words);
  return has(message, 'success') || has(message, 'green') || (saysSo && !soundsLikeFailure(message));
}

/** Red also marks prices, labels and a form's "* required", so one red word needs something more. */
function looksLikeError(message: Message, {isNewPage, otherLines}: Messages): boolean {
  const {text, atForm} = message;
  if (!has(message, 'red') || text.startsWith('*')) return false;
  const isPhrase = /\p{L}{2}\P{L}*\s\P{L}*\p{L}{2}|[^\P{L}\p{LC}]{4}/u.test(text);
  const isWord = /^[\p{L}\p{M}-]+[.!]?$/u.test(text);
  const isTheNews = has(message, 'notice') || (!isNewPage && (!!atForm || otherLines === 0));
  return isPhrase || (isWord && isTheNews) || soundsLikeFailure(message);
}

const saysError = (message: Message) => has(message, 'error') || (has(message, 'notice') && soundsLikeFailure(message));

/** After a write, nearly any new error is the app's answer to it. */
function answersWrite(message: Message, shown: Messages, record: ActionRecord): boolean {
  if (saysError(message)) return true;
  if (shown.list.some((each) => isSuccess(each) && !each.isStanding)) return false;
  const isSamePlace = !shown.isNewPage || !!record.arrival?.isSamePath;
  const standsOut = shown.otherLines <= FEW_LINES;
  if (looksLikeError(message, shown))
    return standsOut || has(message, 'notice') || !!message.atForm || (!!shown.isNewPage && isSamePlace);
  if (has(message, 'warning') && has(message, 'notice')) return isSamePlace;
  const wasTyped = (record.requests ?? []).some(({body = ''}) =>
    [message.text, message.text.replaceAll(' ', '+'), encodeURI(message.text)].some((text) => body.includes(text)),
  );
  return standsOut && soundsLikeFailure(message) && !wasTyped;
}

/** A link or a search may be refused too, but most pages that a link leads to only happen to show an error. */
function answersVisit(message: Message, shown: Messages, {arrival}: ActionRecord): boolean {
  const askedForSomething = !!arrival?.wasRedirected || !!arrival?.hasQuery || shown.otherLines <= 1;
  const isBanner = saysError(message) || (has(message, 'notice') && looksLikeError(message, shown));
  return askedForSomething && isBanner;
}

/** With no write, the page itself has to have turned the action down. */
function answersInput(message: Message, shown: Messages): boolean {
  if (shown.otherLines > FEW_LINES || shown.wasDisclosed || message.hasGone) return false;
  if (shown.dialog === 'tells') {
    const isAlarm = (each: Message) => saysError(each) || has(each, 'warning') || looksLikeError(each, shown);
    return soundsLikeFailure(message) || shown.list.some(isAlarm);
  }
  // A new dialog with a red warning is asking, not refusing.
  if (shown.dialog === 'asks') return saysError(message);
  const isAlone = shown.otherLines === 0 && shown.list.length === 1;
  return (
    (saysError(message) || looksLikeError(message, shown)) && (has(message, 'notice') || !!message.atForm || isAlone)
  );
}

function isRefusal(message: Message, shown: Messages, record: ActionRecord): boolean {
  if (message.isStanding || message.inRecord || has(message, 'badge') || isSuccess(message)) return false;
  // What was picked is often shown again, as a chip in the site's own colour.
  const isEcho = record.ownWords?.some((words) => fold(words) === fold(message.text));
  if (isEcho && !has(message, 'error')) return false;
  if (message.isOnTarget) {
    const saidSoBefore = record.ownWords?.some((text) => soundsLikeFailure({text}));
    return hasWritten(record) && soundsLikeFailure(message) && !saidSoBefore;
  }
  const wasReplaced = message.hasGone && (shown.otherLines > 0 || shown.list.some(({hasGone}) => !hasGone));
  if (wasReplaced) return false;
  if (hasWritten(record)) return answersWrite(message, shown, record);
  return shown.isNewPage ? answersVisit(message, shown, record) : answersInput(message, shown);
}

/** A site whose login has lapsed drops a write, and redirects it to the sign-in page with no error. */
function wasSentToSignIn(record: ActionRecord, write: RecordedRequest): boolean {
  const pathOf = (url: string) => url.replace(/^\w+:\/\/[^/]*/, '');
  const context = [pathOf(write.url), pathOf(write.pageUrl), ...(record.ownWords ?? [])];
  if (context.some((each) => ABOUT_ACCOUNTS.test(each))) return false;
  const steps = (record.requests ?? []).filter(({id}) => id === write.id).map(({url}) => new URL(url).pathname);
  return steps.some((path) => SIGN_IN_PATH.test(path) && !/oauth/i.test(path));
}

/** The app's own words for no. Empty if it did not refuse. */
export function refusalsIn(record: ActionRecord): string[] {
  if (record.onlyLooks) return [];
  const shown = (record.messages ?? []).flatMap((messages) =>
    messages.list.filter((message) => isRefusal(message, messages, record)).map(({text}) => text),
  );
  const writes = finishedWrites(record).filter(({request}) => !isFromNewPage(record, request));
  const answered = writes.flatMap(({request, answer}) =>
    wasSentToSignIn(record, request)
      ? 'the write was redirected to a sign-in page'
      : (refusalInAnswer(answer.answer, request.body) ?? []),
  );
  const isFormAnswer = !record.arrival || hasWritten(record);
  const fields = isFormAnswer ? (record.invalidFields ?? []) : [];
  const words = [
    ...shown,
    ...answered,
    ...(record.errorPages ?? []),
    ...(record.tool?.error ? [record.tool.error] : []),
    ...(shown.length ? [] : fields),
  ];
  return [...new Set(words.map((text) => clip(text, 300)))].slice(0, MOST_QUOTED);
}
