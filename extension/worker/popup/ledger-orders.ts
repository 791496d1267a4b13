// The popup's claims and ledger settings.
import {judgeEvidence} from '../../../shared/ledger/claims';
import type {LedgerOrders} from '../../../shared/popup/messages';
import {recordDecision} from '../record/activity';
import {Agent, agents} from '../request/agents';
import {askHost} from '../request/host';
import {presentFor} from '../record/present';

/** `signal` ends the reading of pages when the popup closes. */
export const ledgerOrders = (signal: AbortSignal): LedgerOrders => ({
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
