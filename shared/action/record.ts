// All that is known of one action, as plain data. The watch writes it, and only the judge draws conclusions from it.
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
  hasCredentials?: boolean;
  body?: string;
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
  /** The action's own requests, in order. */
  requests?: RecordedRequest[];
  /** The site's access makes Chrome block the tab's writes. */
  blocksWrites?: boolean;
  /** The user said no to one of its writes. */
  denied?: boolean;
  /** Its writes that wait for the user's answer, in words. */
  held?: string[];
  /** One of the browser's own prompts is open. `hint` names it and the way out. */
  prompt?: {kind: string; hint: string};
  /** It only opens or looks at a page, so a write that the page makes is not what was asked for. */
  onlyLooks?: boolean;
  /** The action's uncaught exceptions. */
  errors?: string[];
  downloads?: DownloadSummary['state'][];
  /** Work that the action started and that has not ended. */
  pending?: string[];
  /** The page changed, and the cause could not be told. */
  churn?: boolean;
  /** Where something could have changed unseen. */
  blindSpots?: string[];
  /** `holds` is missing if the page could not be asked afterwards. */
  expectation?: {heldBefore: boolean; holds?: boolean};
}
