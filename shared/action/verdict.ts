import type {Next, Report, Verdict} from './report';

export type Loss = 'connection_lost' | 'page_unresponsive' | 'tab_closed' | 'read_failed';

/** Signs that the action landed and something went wrong, worst first. */
export const TROUBLES = ['write_blocked', 'write_failed', 'script_error', 'validation_failed', 'values_lost'] as const;

/** Effects that can be pointed at, most telling first. */
export const EFFECTS = [
  ...['tab_opened', 'download_started', 'value_normalised', 'value_kept', 'tree_delta', 'nodes_moved'],
  ...['url_changed', 'request_sent', 'scrolled', 'selection_changed', 'style_only', 'focus_only'],
] as const;

export type Sign = (typeof TROUBLES)[number] | (typeof EFFECTS)[number];

/** All that the ladder knows about an action. */
export interface Observation {
  /** False only when it is certain that no click, key or value went out. */
  sent: boolean;
  blocked?: 'covered' | 'modal_dialog';
  alreadySatisfied?: boolean;
  dialogOpen?: boolean;
  unwatched?: boolean;
  lost?: Loss;
  /** `after_refusal`: the old page sent a write that its server refused. */
  navigation?: 'replaced' | 'after_refusal' | 'error_status' | 'failed';
  /** The control does not hold what was written, and no write consumed it. */
  notKept?: 'value_reverted' | 'value_rewritten';
  signs: Sign[];
  downloadFailed?: boolean;
  pending?: boolean;
  churn?: boolean;
  /** The event was seen to reach the target. */
  delivered?: boolean;
  /** Something could have changed unseen. */
  blind?: boolean;
}

export interface Assessment {
  verdict: Verdict;
  reason: string;
  next: Next;
}

const is = (verdict: Verdict, reason: string, next: Next): Assessment => ({verdict, reason, next});

/** The verdict ladder. The first row that matches wins. */
export function classify(seen: Observation): Assessment {
  // An overlay that swallows a click often changes the page too, so the target speaks first.
  if (seen.blocked) return is('intercepted', seen.blocked, 'dismiss');
  if (seen.alreadySatisfied && !seen.sent) return is('unchanged', 'already_satisfied', 'proceed');
  if (seen.dialogOpen) return is('changed', 'dialog_opened', 'dismiss');
  if (seen.unwatched) return is('not_checked', 'reporting_disabled', 'proceed');
  if (seen.lost) return is('unknown', seen.lost, 'inspect');
  if (seen.navigation === 'failed') return is('navigated', 'navigation_failed', 'inspect');
  if (seen.navigation)
    return is('navigated', 'document_replaced', seen.navigation === 'replaced' ? 'proceed' : 'inspect');
  if (seen.notKept) return is('not_kept', seen.notKept, 'stop');

  const trouble = TROUBLES.find((sign) => seen.signs.includes(sign));
  if (trouble) return is('changed', trouble, 'inspect');
  const effect = EFFECTS.find((sign) => seen.signs.includes(sign));
  if (effect) return is('changed', effect, seen.downloadFailed ? 'inspect' : seen.pending ? 'wait' : 'proceed');

  if (seen.pending) return is('unknown', 'still_pending', 'wait');
  if (seen.churn) return is('unknown', 'unattributed_churn', 'inspect');
  if (seen.sent && seen.delivered && !seen.blind) return is('no_effect', 'delivered_no_change', 'confirm');
  return is('unchanged', 'identical_tree', 'confirm');
}

const DO_NOT_REPEAT = 'It may have taken effect: look before you repeat it.';

/** What to do about each reason that is not a plain success. */
export const HINTS: Partial<Record<string, string>> = {
  covered: 'Close or answer what is in the way, then try again.',
  modal_dialog: 'Close or answer the open dialog, then try again.',
  dialog_opened: 'The page waits for an answer: use dialog.',
  reporting_disabled: 'Nothing was watched, because the request had verdict: false.',
  connection_lost: `The connection to the page was lost. ${DO_NOT_REPEAT}`,
  page_unresponsive: `The page stopped answering; reload or close the tab if it stays so. ${DO_NOT_REPEAT}`,
  tab_closed: `The tab closed. ${DO_NOT_REPEAT}`,
  read_failed: `The page could not be read afterwards. ${DO_NOT_REPEAT}`,
  navigation_failed: 'The page did not load.',
  value_reverted: 'The page put the earlier value back.',
  value_rewritten: 'The control holds something other than what was written.',
  write_blocked: 'Chrome blocked a write, as it does under draft access. Nothing was saved; tell the user.',
  write_failed: 'A write failed, whatever the page shows. See requests.',
  script_error: 'The page threw an error while handling it. See errors.',
  validation_failed: 'The form was not accepted. Fix the fields in changes.',
  values_lost: 'Fields that had been filled were emptied. See changes.',
  still_pending: 'It was sent and its work is not done. Use wait; do not repeat it.',
  unattributed_churn: `The page changed, but perhaps by itself. ${DO_NOT_REPEAT}`,
};

/** The report for an action whose reply never came. */
export function lostReport(): Report {
  return {...classify({sent: true, lost: 'connection_lost', signs: []}), sent: true, hint: HINTS.connection_lost};
}
