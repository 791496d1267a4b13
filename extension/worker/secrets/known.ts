// The secrets that agents' pages have shown. They are kept in memory and in session storage, never on the disk.
import {getDomain} from 'tldts';
import browser from 'webextension-polyfill';
import {isWeak, KnownSecrets, withExceptions, type KnownSecret} from '../../../shared/secrets/known';
import type {Frame} from '../tab/frames';
import type {Tab} from '../tab/tab';

/** Where a secret was seen. */
interface Source {
  sites: string[];
  tab: number;
  /** The documents that the tab has shown since. Missing once a weak secret has been let go. */
  documents?: string[];
}

/** A weak secret is hidden in its own document and in the next, which may be the answer to its form. */
const WEAK_DOCUMENTS = 2;

export const knownSecrets = new KnownSecrets();
let sources = new Map<string, Source>();
/** Counts changes, to tell which documents have yet to hear of them. */
let revision = 0;
const toldAt = new WeakMap<Frame, number>();

const siteOf = (origin: string) => getDomain(origin, {allowPrivateDomains: true}) ?? URL.parse(origin)?.hostname ?? '';

function save() {
  revision++;
  sources = new Map([...sources].filter(([value]) => knownSecrets.get(value)));
  void browser.storage.session.set({secrets: {known: knownSecrets.all, sources: [...sources]}});
}

async function restore() {
  chrome.tabs.onRemoved.addListener((tab) => letGo((source) => source.tab === tab));
  const {secrets} = (await browser.storage.session.get('secrets')) as {
    secrets?: {known: KnownSecret[]; sources: [string, Source][]};
  };
  for (const secret of secrets?.known ?? []) knownSecrets.set(secret);
  sources = new Map(secrets?.sources);
}

export const secretsRestored = restore();

export function learnSecret(tab: Tab, origin: string, secret: KnownSecret) {
  const source = sources.get(secret.value);
  const known = source?.documents && knownSecrets.get(secret.value);
  knownSecrets.set(known ? withExceptions(known, secret.exceptIn) : secret);
  const sites = [...new Set([...(source?.sites ?? []), siteOf(origin)])];
  sources.set(secret.value, {sites, tab: tab.id, documents: [tab.main.loaderId].filter(Boolean)});
  save();
}

/** The agent has put this text where a page may repeat it. */
export function noteSent(text: string) {
  if (!knownSecrets.foundIn(text).length) return;
  knownSecrets.noteSent(text);
  save();
}

/** A password that is a plain word would blot that word out of every later page, and so give itself away. */
function letGo(isDue: (source: Source) => boolean) {
  for (const [value, source] of sources) {
    const secret = knownSecrets.get(value);
    if (!secret || !source.documents || !isWeak(value) || !isDue(source)) continue;
    source.documents = undefined;
    knownSecrets.set({...secret, isCommon: true});
    save();
  }
}

/** Called when a tab shows a document, which after a new attachment may be the one that it showed before. */
export function noteDocument({id, main: {loaderId}}: Tab) {
  for (const [value, {tab, documents}] of sources)
    if (tab === id && loaderId && isWeak(value) && documents?.includes(loaderId) === false) documents.push(loaderId);
  letGo(({documents = []}) => documents.length > WEAK_DOCUMENTS);
}

/** A document is told only its own site's secrets, so that no other site's process ever holds them. */
function divide(tab: Tab, frame: Frame) {
  const site = siteOf(tab.frames.originOf(frame));
  const {told = [], kept = []} = Object.groupBy(knownSecrets.all, ({value}) => {
    const source = sources.get(value);
    return source?.documents && source.sites.includes(site) ? 'told' : 'kept';
  });
  return {told, kept};
}

export const secretsKeptFrom = (tab: Tab, frame: Frame) => divide(tab, frame).kept;

/** What goes with one call of a document, and what comes back. */
export function exchangeSecrets(tab: Tab, frame: Frame) {
  const sentAt = revision;
  return {
    toPage: toldAt.get(frame) === revision ? [] : divide(tab, frame).told,
    fromPage(fresh: KnownSecret[] = []) {
      toldAt.set(frame, sentAt);
      for (const secret of fresh) learnSecret(tab, tab.frames.originOf(frame), secret);
    },
  };
}
