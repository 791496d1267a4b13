import type {RecordedRequest} from '../../../shared/action/record';
import {canRead, recordRead} from '../consent/reading';
import {summarise, type LoggedRequest} from '../tab/requests';
import type {Viewer} from '../view/changes';

const CREDENTIALS = /^(authorization|x-api-key|x-auth-token|x-[cx]srf-?token)$/i;

/** A request from the tab's log, as the judge gets it. */
export function recordRequest({agent, tab}: Viewer, request: LoggedRequest): RecordedRequest {
  const {requestId: id, method, url, type, documentUrl: pageUrl, status, error, done, body, hasBody, answer} = request;
  const headers = Object.entries(request.headers);
  const origin = tab.originOfRequest(request);
  recordRead(agent, origin);
  return {
    ...{id, method, url, type, pageUrl, status, error, done, body, hasBody, answer},
    shownUrl: canRead(agent, origin) ? summarise(request, tab.frames.originOf(tab.main)).url : undefined,
    contentType: headers.find(([name]) => name.toLowerCase() === 'content-type')?.[1],
    hasCredentials: headers.some(([name]) => CREDENTIALS.test(name)) || request.note?.sendsCookies,
    ignoresAnswer: request.note?.ignoresAnswer,
  };
}
