// The recording in hand. It is kept in session storage, which is only in memory, and never with a secret's value.
import browser from 'webextension-polyfill';
import {isSite} from '../../../shared/consent/policy';
import {FLOW_LIMITS} from '../../../shared/flows/limits';
import type {NewFlow, RecordingState} from '../../../shared/flows/orders';
import {callsFrom} from '../../../shared/flows/taught';
import type {TaughtEvent} from '../../../shared/flows/teaching';
import {Failure, messageOf} from '../../../shared/request/failure';
import {KnownSecrets, maskDeep} from '../../../shared/secrets';
import {isWeak} from '../../../shared/secrets/known';
import {quote} from '../../../shared/text';
import {recordDecision} from '../record/activity';
import {ownerOf} from '../request/agents';
import {ignore} from '../request/deadline';
import {askHost} from '../request/host';
import {askRecorders, showRecording, startRecorders, stopRecorders} from './pages';

const MOST_EVENTS = 20 * FLOW_LIMITS.steps;

interface Recording {
  site: string;
  /** The first is the one in which it began. */
  tabs: number[];
  events: TaughtEvent[];
}

let recording: Recording | undefined;
let secrets = new KnownSecrets();

/** Fires `change` when a recording starts, gains a step or ends. */
export const recordingChanges = new EventTarget();

export const recordingRestored = browser.storage.session.get('recording').then((stored) => {
  recording ??= stored.recording as Recording | undefined;
  recordingChanges.dispatchEvent(new Event('change'));
});

function save() {
  const {session} = browser.storage;
  void (recording ? session.set({recording}) : session.remove('recording')).catch(ignore);
  recordingChanges.dispatchEvent(new Event('change'));
}

export const isRecording = () => !!recording;

/** What is done in a tab after it has been handed to an agent is not the person's. */
export const isRecorded = (tabId = 0) => !!recording?.tabs.includes(tabId) && !ownerOf(tabId);

export function recordingState(): RecordingState | undefined {
  if (!recording) return undefined;
  const {site, tabs, events} = recording;
  return {site, tab: tabs[0] ?? 0, steps: callsFrom(events).calls.length};
}

const masked = (event: TaughtEvent) => maskDeep(event, secrets.mask);

export function learnSecrets(values: string[]) {
  // A password such as "admin" would blot that word out of addresses and names, and so give itself away.
  for (const value of values) secrets.set({value, isCommon: isWeak(value) && /\D/.test(value)});
  // The same words may have been typed into another field before they were known to be secret.
  if (recording) recording.events = recording.events.map(masked);
}

export function note(event: TaughtEvent) {
  if (!recording || recording.events.length >= MOST_EVENTS) return;
  recording.events.push(masked(event));
  if (event.kind === 'tab_opened') recording.tabs.push(event.opened);
  save();
}

export async function startRecording({tab}: {tab: number}) {
  await recordingRestored;
  const {url = '', windowId} = await chrome.tabs.get(tab);
  if (recording) throw new Failure('NOT_ACTIONABLE', 'a recording is already running');
  if (!isSite(url)) throw new Failure('PERM_DENIED', 'only http and https pages can be recorded');
  if (ownerOf(tab)) throw new Failure('NOT_ACTIONABLE', 'an agent has that tab; take it back first');

  const site = new URL(url).origin;
  recording = {site, tabs: [tab], events: []};
  try {
    await showRecording(tab);
  } catch (error) {
    recording = undefined;
    throw new Failure('NOT_ACTIONABLE', `that page cannot be recorded: ${messageOf(error)}`);
  }
  await startRecorders(tab);
  note({kind: 'step', command: 'open', args: {url}, at: Date.now(), tab, url});
  recordDecision({decision: 'recording_started', summary: `Started to record a job on ${site}.`, origin: site});
  await Promise.all([chrome.tabs.update(tab, {active: true}), chrome.windows.update(windowId, {focused: true})]);
}

async function end({tabs, site}: Recording, summary: string) {
  recording = undefined;
  secrets = new KnownSecrets();
  recordDecision({decision: 'recording_ended', summary, origin: site});
  await Promise.all(tabs.map(stopRecorders));
  save();
}

/** If the flow cannot be saved, as under a name that is taken, the recording goes on. */
export async function finishRecording(flow: NewFlow) {
  const finished = recording;
  if (!finished) throw new Failure('NOT_FOUND', 'nothing is being recorded');
  await Promise.all(finished.tabs.map((tab) => askRecorders(tab, 'flush')));
  if (finished.events.length >= MOST_EVENTS) throw new Failure('PROTOCOL', 'the recording is too long for a flow');
  const saved = await askHost('saveTaught', {...flow, events: finished.events});
  await end(finished, `Saved the recording as the flow ${quote(flow.name)}.`);
  return saved;
}

export async function discardRecording() {
  if (recording) await end(recording, 'Discarded the recording.');
}
