import {failureFrom} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import {judgeEvidence} from '../../../shared/ledger/claims';
import type {Handler} from '../request/call';
import {recordRead} from '../consent/reading';
import {dossierFor} from '../record/claims';
import {presentFor} from '../record/present';
import {askHost} from '../request/host';

export {claim} from '../record/claims';

/** The agent's own process has its files. It hands on only the rest of a request, unless that is in a batch. */
const notInBatch = (what: string) =>
  new Failure('PROTOCOL', `${what} cannot be a step of a batch`, {hint: 'Send it as a request of its own.'});

export const evidence: Handler<'evidence'> = async (call) => {
  const {agent, args, signal} = call;
  if (args.html) throw notInBatch('evidence with html');
  const dossier = await dossierFor(call, args);
  for (const {claim, runnable} of dossier.claims) if (runnable && claim.origin) recordRead(agent, claim.origin);
  return judgeEvidence(dossier, args, await presentFor(agent, dossier, signal, args.tab));
};

export const history: Handler<'history'> = async ({agent, args}) => {
  if (args.format || args.file) throw notInBatch('an export of history');
  const page = await askHost('readHistory', {agent: agent.name, query: args});
  for (const {site} of page.entries) if (site) recordRead(agent, site);
  return page;
};

export const flow_save: Handler<'flow_save'> = () => Promise.reject(notInBatch('flow_save'));
export const flow_list: Handler<'flow_list'> = () => Promise.reject(notInBatch('flow_list'));

/** A run happens outside the browser. Its last call comes here only so that the ledger has how it ended. */
export const flow_run: Handler<'flow_run'> = ({run}) => {
  if (!run) return Promise.reject(notInBatch('flow_run'));
  if (run.stopped) return Promise.reject(failureFrom(run.stopped));
  return Promise.resolve({path: run.flow, rows: run.rows, steps: 0, sent: false, next: 'proceed'});
};
