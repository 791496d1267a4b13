const DO_NOT_REPEAT = 'It may have taken effect: look before you repeat it.';

/** What to do about each outcome that is not a plain success. Those named after a reason go with that reason. */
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
  mask: 'The field has an input mask. Write the value in the pattern that actual shows; if that fails, empty it with fill and use type.',
  popup:
    'A popup took the keys or completed the text. Choose from it, or close it with press Escape, then fill the field again.',
  rewritten_withheld:
    'The click or submit was withheld, so nothing was saved. Fill the field in another form, or repeat this action to send it as it is.',
  rewritten_sent: 'This action itself was carried out. Fill that field in another form before you save.',
  write_blocked: "The site's access blocked a request. Nothing was saved; tell the user.",
  write_denied: 'The user said no to the request, so nothing was saved. Do not repeat it.',
  write_held: 'Its request waits for the user in the tabwitness popup. Tell them, then use wait. Do not repeat it.',
  write_failed: 'A write failed, whatever the page shows. See requests.',
  script_error: 'The page threw an error while handling it. See errors.',
  validation_failed: 'The form was not accepted. Fix the fields in changes.',
  values_lost: 'Fields that had been filled were emptied. See changes.',
  still_pending: 'It was sent and its work is not done. Use wait; do not repeat it.',
  unattributed_churn: `The page changed, but perhaps by itself. ${DO_NOT_REPEAT}`,
  write_failed_earlier: 'A write failed before the page moved on, whatever the new page shows. See requests.',
  page_writes_blocked: "The site's access blocked the page's own writes.",
  arrival_unread: 'The new page could not be read yet. Take a snapshot.',
  download_broken: 'A download broke off, so there is no file. See download.',
  keys_cut_short: 'The page was left before the last keys, which were not sent.',
  already_true: 'The expected condition was true before the action, so it proves nothing.',
  not_met: 'It was sent: look at what happened before you repeat it.',
};
