// The request that brought a tab's document. The log forgets it on a busy page, so it is kept here.
import type {Frame} from './frames';
import type {LoggedRequest} from './requests';
import type {Tab} from './tab';

const kept = new WeakMap<Frame, LoggedRequest>();

/** Call it as a document arrives. */
export function keepDocumentRequest({main, requests}: Tab) {
  const request = requests.ofDocument(main.loaderId);
  if (request) kept.set(main, request);
}

/** Unknown for a document that loaded before the debugger came. */
export const documentRequest = ({main}: Tab) => kept.get(main);
