import type {Report} from '../../../shared/action/report';
import {judge} from '../../../shared/action/verdict';
import {authorizeClosing} from '../consent/users-pages';
import type {Handler} from '../request/call';
import {abortable, ignore} from '../request/deadline';

export const close: Handler<'close'> = async (call) => {
  const {tab, signal} = call;
  await authorizeClosing(call);
  await abortable(call.recorded, signal);
  // With the debugger there, a page that asks before it is left can be told apart from one that hangs.
  if (!tab.main.stuck) await call.attach().catch(ignore);
  const earlier = tab.dialog;
  call.markSent();
  void chrome.tabs.remove(tab.id).catch(ignore);
  await tab.until(
    () => tab.state === 'closed' || (tab.dialog && tab.dialog !== earlier),
    call.deadline.spareMs,
    signal,
  );

  if (tab.state === 'closed') return {...judge({sent: true, signs: ['tab_closed']}), sent: true};
  const judgement = judge({sent: true, signs: [], dialogOpen: !!tab.dialog, pending: ['closing the tab']});
  const dialog: Report['dialog'] = tab.dialog && {type: tab.dialog.type, message: ''};
  return {...judgement, sent: true, dialog};
};
