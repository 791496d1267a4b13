import {hasFailed} from '../../../shared/action/requests';
import {Failure} from '../../../shared/request/failure';
import {MASK} from '../../../shared/view/outline';
import type {NetworkEntry} from '../../../shared/commands/results';
import {maskBody} from '../../../shared/secrets';
import {isSecretPair} from '../../../shared/secrets/names';
import {matchesPattern} from '../../../shared/text';
import {canRead, recordRead} from '../consent/reading';
import type {Call, Handler} from '../request/call';
import {pageThrough, pageThroughText, resume} from '../view/cursors';
import {ignore} from '../request/deadline';
import {summarise, type LoggedRequest} from '../tab/requests';
import {learnSecrets} from './console';

function entryOf(call: Call, request: LoggedRequest): NetworkEntry {
  const summary = summarise({...request, url: call.tab.mask(request.url)});
  return {id: request.id, ...summary, type: request.type.toLowerCase(), ms: request.ms};
}

const printHeaders = (headers: Record<string, string> = {}) =>
  Object.entries(headers).map(([name, value]) => `${name}: ${isSecretPair(name, value) ? MASK : value}`);

async function exchange(call: Call, request: LoggedRequest): Promise<string> {
  const {requestId, sessionId, method, url, headers, body = '', status, error, responseHeaders} = request;
  const answer = await call.tab.session
    .send('Network.getResponseBody', {requestId}, {sessionId, signal: call.signal})
    .catch(ignore);
  const answered = !answer
    ? '(the body was not kept)'
    : answer.base64Encoded
      ? '(the body is not text)'
      : maskBody(call.tab.mask(answer.body));
  const sent = [`${method} ${url}`, ...printHeaders(headers), '', maskBody(call.tab.mask(body))];
  return [...sent, '', `${status ?? error ?? 'no answer yet'}`, ...printHeaders(responseHeaders), '', answered].join(
    '\n',
  );
}

export const network: Handler<'network'> = async (call) => {
  const {cursor, max_chars, filter = '', failed, request: id} = call.args;
  if (cursor) return resume(call, cursor, max_chars);
  await learnSecrets(call);
  const visible = call.tab.requests.all.filter((request) => canRead(call.agent, call.tab.originOfRequest(request)));
  for (const request of visible) recordRead(call.agent, call.tab.originOfRequest(request));
  if (id === undefined) {
    const entries = visible.filter((request) => !failed || hasFailed(request)).map((request) => entryOf(call, request));
    const items = entries.filter(({url}) => matchesPattern(url, filter)).reverse();
    return pageThrough(
      call,
      {items, noun: 'earlier requests', shape: (part) => ({requests: part.reverse()})},
      max_chars,
    );
  }

  const request = visible.find((each) => each.id === id);
  if (!request) throw new Failure('NOT_FOUND', `there is no request ${id}`, {hint: 'List the requests with network.'});
  await call.authorize({
    level: 'process',
    origin: URL.parse(request.documentUrl)?.origin ?? call.originOf(call.tab.main),
  });
  return pageThroughText(call, await exchange(call, request), max_chars, (text) => ({
    requests: [entryOf(call, request)],
    text,
  }));
};
