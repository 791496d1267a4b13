// Serves the popup's claims and ledger settings, and keeps the host's copy of site access current.
import browser, {type Runtime} from 'webextension-polyfill';
import {messageOf} from '../../shared/failure';
import {judgeEvidence} from '../../shared/ledger/claims';
import {LEDGER_PORT, type LedgerAnswer, type LedgerOrders, type LedgerQuestion} from '../../shared/ledger/port';
import type {Policy} from '../../shared/policy';
import {recordDecision} from './activity';
import {Agent, agents} from './agents';
import {consentChanges} from './consent/changes';
import {grantsRestored, isolated, policy} from './consent/grants';
import {restored} from './dispatch';
import {presentFor} from './evidence/present';
import {askHost, connection, connectionChanges} from './host';

const orders = (signal: AbortSignal): LedgerOrders => ({
  async claims(query) {
    const {dossiers, more} = await askHost('readDossiers', query);
    const reports = dossiers.map(async (dossier) => {
      const agent = agents.get(dossier.agent) ?? new Agent(dossier.agent);
      return judgeEvidence(dossier, {}, await presentFor(agent, dossier, signal));
    });
    return {reports: await Promise.all(reports), more};
  },
  facts: () => askHost('describeLedger', null),
  async keep(days) {
    await askHost('setRetention', days);
    const summary = days ? `Records are kept for ${days} days.` : 'Records are kept until they are cleared.';
    recordDecision({decision: 'retention_set', summary});
    return null;
  },
  async clear() {
    await askHost('clearLedger', null);
    // A ledger that was cleared must not pass for one in which nothing happened.
    recordDecision({decision: 'cleared', summary: 'All earlier records and claims were deleted.'});
    return null;
  },
});

function serve(port: Runtime.Port) {
  const closed = new AbortController();
  port.onDisconnect.addListener(() => closed.abort());
  const answer = async ({service, input}: LedgerQuestion): Promise<LedgerAnswer> => {
    await restored;
    return {result: await orders(closed.signal)[service](input as never)};
  };
  port.onMessage.addListener((question) => {
    void answer(question as LedgerQuestion)
      .catch((error: unknown) => ({error: messageOf(error)}))
      .then((reply) => {
        if (!closed.signal.aborted) port.postMessage(reply);
      });
  });
}

let mirrored: {policy: Policy; isolated: boolean} | undefined;

/** It goes out in the same turn as the change, so no later request reaches the host ahead of it. */
function mirrorAccess() {
  if (!connection.connected) mirrored = undefined;
  else if (mirrored?.policy !== policy || mirrored.isolated !== isolated) {
    mirrored = {policy, isolated};
    askHost('mirrorAccess', {grants: policy.grants, everything: isolated}).catch(() => (mirrored = undefined));
  }
}

export function serveLedger() {
  void grantsRestored.then(() => {
    for (const source of [consentChanges, connectionChanges]) source.addEventListener('change', mirrorAccess);
    mirrorAccess();
  });
  browser.runtime.onConnect.addListener((port) => {
    // The observer shares the extension's messaging, but runs in web pages.
    if (port.name === LEDGER_PORT && port.sender?.url?.startsWith(`${location.origin}/`)) serve(port);
  });
}
