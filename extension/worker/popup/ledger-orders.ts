// The popup's claims and ledger settings.
import {judgeEvidence} from '../../../shared/ledger/claims';
import type {LedgerOrders} from '../../../shared/popup/messages';
import type {PictureOrders} from '../../../shared/secrets/services';
import {recordDecision} from '../record/activity';
import {Agent, agents} from '../request/agents';
import {askHost} from '../request/host';
import {presentFor} from '../record/present';

/** `signal` ends the reading of pages when the popup closes. */
export const ledgerOrders = (signal: AbortSignal): LedgerOrders & PictureOrders => ({
  async claims(query) {
    const {dossiers, more} = await askHost('readDossiers', query);
    const reports = dossiers.map(async (dossier) => {
      const agent = agents.get(dossier.agent) ?? new Agent(dossier.agent);
      return judgeEvidence(dossier, {}, await presentFor(agent, dossier, signal));
    });
    return {reports: await Promise.all(reports), more};
  },
  facts: () => askHost('describeLedger', null),
  picture: (id) => askHost('pictureOf', id),
  pictureSettings: () => askHost('describePictures', null),
  async keepPictures(on) {
    await askHost('setPicturesOn', on);
    recordDecision({decision: 'pictures_set', summary: `Turned pictures of pages ${on ? 'on' : 'off'}.`});
    return null;
  },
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
  async undoRemoval() {
    await askHost('undoRemoval', null);
    recordDecision({decision: 'restored', summary: 'Undid that: the records and their retention are as they were.'});
    return null;
  },
});
