// Keeps the top of each write's JSON answer, which may say that the write failed whatever its status.
import {topOf, type Json} from '../../../shared/action/answers';
import type {LoggedRequest} from './requests';
import type {Session} from './session';

/** A refusal is short. Anything longer is data. */
const MOST_BYTES = 500_000;
const READ_MS = 1000;

export async function readAnswer(session: Session, request: LoggedRequest) {
  const {requestId, sessionId, type, mimeType = '', bytes = 0} = request;
  const mayBeJson = /^(Fetch|XHR)$/.test(type) && /json|^text\/|^$/.test(mimeType);
  if (!mayBeJson || bytes > MOST_BYTES || !session.isAttached) return;
  try {
    const options = {sessionId, signal: AbortSignal.timeout(READ_MS)};
    const {body} = await session.send('Network.getResponseBody', {requestId}, options);
    request.answer = topOf(JSON.parse(body) as Json);
  } catch {
    // It was not JSON, or it went with its page.
  }
}
