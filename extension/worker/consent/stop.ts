// Stop aborts what is running, and stays in force until the user resumes in the popup.
import browser from 'webextension-polyfill';
import {Failure} from '../../../shared/request/failure';
import type {Stop} from '../../../shared/popup/messages';
import {recordDecision} from '../record/activity';
import {agentChanges, agents} from '../request/agents';
import type {Call} from '../request/call';
import {ignore} from '../request/deadline';
import {askHost} from '../request/host';
import {release} from '../tab/release';
import {announceChange} from './changes';
import {clearQueue, deliverNotes} from './queue';

export const runningCalls = new Set<Call>();
export let stopped: Stop | undefined;

/** A stop in any format is a stop. */
export const stopRestored = browser.storage.local.get('stop').then((stored) => {
  stopped ??= stored.stop as Stop | undefined;
  announceChange();
});

const stopFailure = ({by}: Stop) => new Failure('ABORTED', `every agent was stopped by ${by}`);

/** Lets a call run, where a stop can reach it. */
export function admit(call: Call) {
  if (stopped) throw stopFailure(stopped);
  runningCalls.add(call);
  deliverNotes(call);
  agentChanges.dispatchEvent(new Event('change'));
}

export const discharge = (call: Call) => runningCalls.delete(call) && agentChanges.dispatchEvent(new Event('change'));

/** `by` completes "stopped by …". */
export async function stopAgents(by: string) {
  if (stopped) return;
  const stop = (stopped = {version: 1, by, at: Date.now()});
  for (const call of runningCalls) call.deadline.abort(stopFailure(stop));
  clearQueue();
  announceChange();
  recordDecision({decision: 'stopped', summary: `Stopped by ${by}.`});
  // Detaching would answer an open dialog.
  for (const {tabs} of agents.values())
    for (const tab of tabs.values()) void tab.enqueue(async () => tab.dialog ?? release(tab));
  await browser.storage.local.set({stop});
}

export async function resumeAgents() {
  // Left in place, the file would stop everything again when the host next starts.
  await askHost('removeStopFile', null).catch(ignore);
  await browser.storage.local.remove('stop');
  stopped = undefined;
  announceChange();
  recordDecision({decision: 'resumed', summary: 'Resumed.'});
}

export function listenForStop() {
  chrome.commands.onCommand.addListener((name) => name.startsWith('stop') && void stopAgents('the keyboard shortcut'));
  chrome.debugger.onDetach.addListener(
    (_, reason) => reason === 'canceled_by_user' && void stopAgents('Cancel on the debugging bar'),
  );
}
