// All that is known of one action, as plain data. The watch writes it, and only the judge draws conclusions from it.
import type {Prompt} from '../browser/prompts';
import type {Json} from './answers';
import type {Mark} from './marks';
import type {DownloadSummary, RequestSummary} from './report';
import type {Kept} from './values';

/** Why an action that was sent could not be watched. */
export type Loss = 'connection_lost' | 'page_unresponsive' | 'tab_closed' | 'read_failed';

/** Effects that can be pointed at, most telling first. */
export const EFFECTS = [
  ...['tab_closed', 'tab_opened', 'download_started', 'value_normalised', 'value_kept', 'tree_delta', 'nodes_moved'],
  ...['url_changed', 'request_sent', 'scrolled', 'selection_changed', 'style_only', 'focus_only'],
] as const;

/** What a page or a handler saw happen. */
export type Sign = (typeof EFFECTS)[number] | 'validation_failed' | 'values_lost';

export interface RecordedRequest extends RequestSummary {
  /** The steps of a redirect share it. */
  id: string;
  /** Chrome's name for what asked: Document, Fetch, XHR, Ping, Script and so on. */
  type: string;
  /** The address of the document that made it. */
  pageUrl: string;
  /** The address as the agent may be shown it. Missing if the agent may not read that document. */
  shownUrl?: string;
  done: boolean;
  contentType?: string;
  /** It carries a token, or asks for cookies to be sent to another site. */
  hasCredentials?: boolean;
  /** It was sent in a way that lets the page forget it: as a beacon, with `keepalive` or with `no-cors`. */
  ignoresAnswer?: boolean;
  /** Missing if there is none, or if Chrome does not give it, as with a file. */
  body?: string;
  hasBody?: boolean;
  /** The top of its JSON answer. */
  answer?: Json;
  /** The page made it by itself during the watch, and had not been making it before. */
  isUnattributed?: boolean;
  /** It began in a document that has since been replaced. */
  beforeArrival?: boolean;
}

/** A new document in the tab, or in the frame that was acted in. */
export interface Arrival {
  status?: number;
  /** Chrome shows its own error page. */
  failed?: boolean;
  error?: string;
  isUnread?: boolean;
  /** Its address has the path of the page before, as when a form comes back. */
  isSamePath?: boolean;
  wasRedirected?: boolean;
  hasQuery?: boolean;
  /** It is about to go to another page by itself. */
  isMovingOn?: boolean;
}

/** Text that came with the action. */
export interface Message {
  text: string;
  marks: Mark[];
  /** There are fields close to it. */
  atForm?: boolean;
  /** It is one detail of a new row or card, such as the state of an order. */
  inRecord?: boolean;
  /** It is the new name of the button that was pressed. */
  isOnTarget?: boolean;
  /** It came and went. */
  hasGone?: boolean;
  /** The page before showed it too, and not as a refusal. */
  isStanding?: boolean;
}

/** The messages of one document. */
export interface Messages {
  list: Message[];
  /** How many lines with no marks came with them. */
  otherLines: number;
  isNewPage?: boolean;
  /** They are in a new dialog: one that offers a choice, or one that can only be acknowledged. */
  dialog?: 'asks' | 'tells';
  /** The target was a tab, or something that unfolds, so what came was already there. */
  wasDisclosed?: boolean;
}

/** What a field holds after a write. */
export interface Readback {
  kept: Kept;
  /** The field is empty or gone, as it is when a page has taken its content. */
  emptied: boolean;
  /** What was written now shows elsewhere in the page. */
  reappeared: boolean;
  /** What may have changed the value. */
  cause?: 'mask' | 'popup';
}

export interface ActionRecord {
  /** False only when it is certain that no click, key or value went out. */
  sent: boolean;
  signs: Sign[];
  /** What was in the way of the target. */
  blocked?: 'covered' | 'modal_dialog';
  alreadySatisfied?: boolean;
  /** The request had `verdict: false`. */
  unwatched?: boolean;
  watchedMs?: number;
  /** The event was seen to reach the target. */
  delivered?: boolean;
  /** Keys were held back, because they would have gone to the next document. */
  keysCutShort?: boolean;
  dialogOpen?: boolean;
  lost?: Loss;
  arrival?: Arrival;
  readback?: Readback;
  /** A field that was filled earlier, whose meaning the page changed as this action took the focus from it. */
  rewritten?: {field: string; withheld: boolean};
  /** For a control that is not text: it does not hold what was chosen. */
  notKept?: 'value_reverted' | 'value_rewritten';
  messages?: Messages[];
  /** The fields that turned invalid, in words. */
  invalidFields?: string[];
  /** What each frame that went to an error page says. */
  errorPages?: string[];
  /** In order. What the page keeps requesting by itself is left out. */
  requests?: RecordedRequest[];
  /** The site's access makes Chrome block the tab's writes. */
  blocksWrites?: boolean;
  /** The user said no to one of its writes. */
  denied?: boolean;
  /** Its writes that wait for the user's answer, in words. */
  held?: string[];
  /** One of the browser's own prompts, which the action raised. */
  prompt?: Prompt;
  /** What a page's tool answered. */
  tool?: {error?: string; onlyReads?: boolean};
  /** The tab closed, and the one that had opened it is now the current tab. */
  isBackAtOpener?: boolean;
  /** It only opens or looks at a page, so a write that the page makes is not what was asked for. */
  onlyLooks?: boolean;
  /** What was chosen or written, and the name and value of the target. */
  ownWords?: string[];
  /** The action's uncaught exceptions. */
  errors?: string[];
  downloads?: DownloadSummary['state'][];
  /** Work that the action started and that has not ended. */
  pending?: string[];
  /** The page changed, and the cause could not be told. */
  churn?: boolean;
  /** Where something could have changed unseen. */
  blindSpots?: string[];
  /** An earlier action failed after its reply, and the agent is only now being told. */
  followsLateFailure?: boolean;
  /** `holds` is missing if the page could not be asked afterwards. */
  expectation?: {heldBefore: boolean; holds?: boolean};
}
