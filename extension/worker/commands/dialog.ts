import {Failure} from '../../../shared/request/failure';
import {isSecretLabel} from '../../../shared/secrets/names';
import {formatLine} from '../../../shared/view/outline';
import {arrivalDialogs} from '../action/new-documents';
import {defineAction} from '../action/pipeline';
import {learnSecret} from '../secrets/known';

export const dialog = defineAction<'dialog', undefined>({
  async subject(call) {
    await call.attach();
    if (!call.tab.dialog)
      throw new Failure('NOT_ACTIONABLE', 'no dialog is open', {
        hint: 'A dialog drawn by the page is answered with click.',
      });
    return undefined;
  },
  level(_, {tab: {dialog: open}, args, facts}) {
    const {type = '', message = '', origin} = open ?? {};
    facts.element = {
      role: type,
      name: message,
      secret: (type === 'prompt' && isSecretLabel(message)) || undefined,
    };
    return {level: args.accept && type !== 'alert' ? 'external' : 'none', origin};
  },

  async perform({action, args: {accept, text}, call}) {
    const {tab, signal} = call;
    const open = tab.dialog;
    if (!open) throw new Failure('NOT_ACTIONABLE', 'the dialog has been answered by someone else');
    if (text && call.facts.element?.secret) learnSecret(tab, open.origin, {value: text, fromAgent: true});
    const watch = await action.begin(undefined, {page: false});
    call.markSent();
    await tab.session.send('Page.handleJavaScriptDialog', {accept, promptText: text ?? open.default_text}, {signal});
    await tab.until(() => tab.dialog !== open, 1000, signal);
    action.contribute({
      seen: {signs: ['tree_delta'], delivered: true},
      report: {changes: [`- ${formatLine({role: open.type, name: open.message})}`]},
    });

    if (arrivalDialogs.has(open)) watch.resumesArrival = true;
    else if (open.type !== 'beforeunload' || !accept) await watch.resume();
    else tab.frames.expectNavigation(tab.main.id, '');
  },
});
