// Names the reason when Chrome refuses the debugger a tab.
import {Failure, messageOf} from '../../../shared/request/failure';
import {WAYS_OUT} from '../../../shared/browser/prompts';
import {ignore} from '../request/deadline';

/** The tab shows one of the browser's warnings, such as that for a certificate. Only `chrome.tabs` can leave it. */
export class WarningPage extends Failure {
  constructor() {
    super('NOT_ACTIONABLE', 'the browser shows a security warning in place of the page', {hint: WAYS_OUT.certificate});
  }
}

const forbiddenByPolicy = (said: string) =>
  new Failure('PERM_DENIED', `an enterprise policy forbids the debugger what this call needs: ${said}`, {
    hint: "Tell the user: chrome://policy lists the policies, and only the browser's administrator can change them.",
  });

/** Undefined when the error is no such refusal. */
export async function explainRefusal(tabId: number, error: unknown, method?: string): Promise<Failure | undefined> {
  const said = messageOf(error);
  if (/(restricted|blocked|disabled) by .*policy|ExtensionsSettings policy/.test(said)) return forbiddenByPolicy(said);
  // Only web addresses are ever opened, so nothing else can be the reason.
  if (method === 'Page.navigate' && said.includes('Not allowed')) return forbiddenByPolicy('this site is not allowed');
  if (!said.includes('Cannot attach to this target')) return undefined;
  // Chrome has the same words for a warning and for a policy that turns developer tools off.
  const frame = await chrome.webNavigation.getFrame({tabId, frameId: 0}).catch(ignore);
  return frame?.errorOccurred ? new WarningPage() : forbiddenByPolicy(said);
}
