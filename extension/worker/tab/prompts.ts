// Keeps track of the browser's own prompts in a tab, so that a verdict names them and does not blame the page.
import {
  hintFor,
  isAppLink,
  PROMPT_BINDING,
  SCRIPT_PROMPTS,
  TEST_KEY,
  type Prompt,
  type ScriptPrompt,
} from '../../../shared/browser/prompts';
import {Failure} from '../../../shared/request/failure';
import {ignore} from '../request/deadline';
import {documentRequest} from './document-requests';
import type {Frame} from './frames';
import type {DebuggerEvent} from './protocol';
import type {Tab} from './tab';

interface Prompts {
  document: Frame;
  /** By name, each with the time at which it was raised. */
  raised: Map<string, {prompt: Prompt; at: number}>;
  inputArrives: boolean;
}

/** The time that the browser takes to show a prompt, or to answer a request that needs none. */
const SHOWING_MS = 300;
const TEST_KEY_MS = 100;
/** These cover the tab, and the browser drops all input to the page while they are open. */
const COVERING = new Set<Prompt['kind']>(['sign_in', 'passkey', 'app_prompt', 'chooser', 'unknown']);
const APP_PROMPT: Prompt = {kind: 'app_prompt', words: 'The browser may be asking whether to open another app.'};
const UNKNOWN: Prompt = {kind: 'unknown', words: "No input reaches the page: a prompt of the browser's own covers it."};
const SIGN_IN: Prompt = {kind: 'sign_in', words: 'The browser asks for a user name and a password.'};

const byTab = new WeakMap<Tab, Prompts>();

function promptsIn(tab: Tab): Prompts {
  const prompts: Prompts = byTab.get(tab) ?? {document: tab.main, raised: new Map(), inputArrives: false};
  byTab.set(tab, prompts);
  if (prompts.document === tab.main) return prompts;
  // A new document closes every prompt but the one for another app.
  for (const name of prompts.raised.keys()) if (name !== 'app_prompt') prompts.raised.delete(name);
  prompts.document = tab.main;
  return prompts;
}

const raise = (tab: Tab, name: string, prompt: Prompt) =>
  promptsIn(tab).raised.set(name, {prompt, at: performance.now()});

function hearNotice(tab: Tab, notice: string) {
  const [event, name = ''] = notice.split(' ');
  if (event === 'input') promptsIn(tab).inputArrives = true;
  if (!Object.hasOwn(SCRIPT_PROMPTS, name)) return;
  if (event === 'opened') raise(tab, name, SCRIPT_PROMPTS[name as ScriptPrompt]);
  else promptsIn(tab).raised.delete(name);
}

/** The hooks hold back most app links, but not one that a server redirects to or that a new frame starts with. */
export function hearDestination(tab: Tab, url: string) {
  if (isAppLink(url)) raise(tab, 'app_prompt', APP_PROMPT);
}

export function hearPrompts(tab: Tab, {method, params}: DebuggerEvent) {
  if (method === 'Runtime.bindingCalled' && params.name === PROMPT_BINDING) hearNotice(tab, params.payload);
  if (method === 'Page.frameStartedNavigating') hearDestination(tab, params.url);
}

/** Chrome says nothing when such a prompt closes, and acknowledges the input that it drops. So a key is tried. */
async function isCovered(tab: Tab, signal: AbortSignal): Promise<boolean> {
  const prompts = promptsIn(tab);
  prompts.inputArrives = false;
  await tab.session.send('Input.dispatchKeyEvent', {type: 'keyUp', key: TEST_KEY}, {signal});
  return !(await tab.until(() => prompts.inputArrives, TEST_KEY_MS, signal));
}

/** A request was challenged. Another extension may answer in place of the user, so the prompt is looked for. */
export async function hearChallenge(tab: Tab) {
  const document = tab.main;
  const signal = AbortSignal.timeout(5000);
  await tab.until(ignore, SHOWING_MS, signal);
  if (!tab.session.isAttached || !(await isCovered(tab, signal)) || !document.alive) return;
  raise(tab, 'sign_in', SIGN_IN);
  tab.notify();
}

/** What the browser shows in place of a page. */
function promptInPlaceOfPage(tab: Tab): Prompt | undefined {
  if (!tab.main.failed) return undefined;
  const {error = '', responseHeaders = {}} = documentRequest(tab) ?? {};
  if (error.includes('ERR_CERT_'))
    return {kind: 'certificate', words: `The browser warns that the site's certificate is not valid (${error}).`};
  const isChallenge = ([name, value]: [string, string]) =>
    /^(www|proxy)-authenticate$/i.test(name) && /\b(basic|digest|ntlm|negotiate)\b/i.test(value);
  return Object.entries(responseHeaders).some(isChallenge) ? SIGN_IN : undefined;
}

/** Whether a request that was made at `since` or later waits for a password. There is then no use in watching on. */
export const waitsForSignIn = (tab: Tab, since: number) => (promptsIn(tab).raised.get('sign_in')?.at ?? 0) >= since;

/** The prompt that an action raised, if it began at `since`. It takes no time when there was none. */
export async function promptSince(tab: Tab, since: number): Promise<Prompt | undefined> {
  const isNewPage = tab.main.bornAt >= since;
  // Many pages ask for a permission as they load, and work without an answer.
  const isTold = ({prompt, at}: {prompt: Prompt; at: number}) =>
    at >= since && !(isNewPage && prompt.kind === 'permission');
  const latest = () => [...promptsIn(tab).raised.values()].findLast(isTold);
  const waitMs = (latest()?.at ?? -Infinity) + SHOWING_MS - performance.now();
  if (waitMs > 0) await tab.until(() => !latest(), waitMs, new AbortController().signal);
  return promptInPlaceOfPage(tab) ?? latest()?.prompt;
}

/** For an action whose input was not seen to arrive. A prompt may have opened before the hooks came. */
export async function unknownPrompt(tab: Tab, signal: AbortSignal): Promise<Prompt | undefined> {
  const {url, isPdf, failed, stuck} = tab.main;
  const hasHooks = url.startsWith('http') && !isPdf && !failed && !stuck && tab.session.isAttached;
  if (!hasHooks || tab.obstacle() || !(await isCovered(tab, signal).catch(ignore))) return undefined;
  raise(tab, 'unknown', UNKNOWN);
  return UNKNOWN;
}

const refusal = (prompt: Prompt) =>
  new Failure('NOT_ACTIONABLE', "a prompt of the browser's own is in the way", {
    hint: hintFor(prompt),
    evidence: {reason: 'browser_prompt'},
  });

/** For a document that did not load. */
export function refuseIfPromptInPlaceOfPage(tab: Tab) {
  const prompt = promptInPlaceOfPage(tab);
  if (prompt) throw refusal(prompt);
}

/** Call it before sending input. It takes no time unless a prompt that covers the tab has been raised. */
export async function refuseIfCovered(tab: Tab, signal: AbortSignal) {
  const {raised} = promptsIn(tab);
  const covering = [...raised].filter(([, {prompt}]) => COVERING.has(prompt.kind));
  const [, latest] = covering.at(-1) ?? [];
  if (!latest || tab.obstacle()) return;
  if (await isCovered(tab, signal)) throw refusal(latest.prompt);
  for (const [name] of covering) raised.delete(name);
}
