// The commands that need the agent's files, or must work with no browser, and so run in the agent's own process.
import type {Args, Request} from '../../shared/commands';
import {failureFrom, type Envelope} from '../../shared/request/envelope';
import {judgeEvidence, withoutBrowser, type EvidenceReport} from '../../shared/ledger/claims';
import {answer} from '../../shared/request/reply';
import type {LocalContext} from '../local-context';
import {readDossier} from '../ledger/dossier';
import type {ReadPage} from '../ledger/export';
import {readHistory} from '../ledger/history';

/** The browser answers if it can: it knows the pages, and notes which sites the agent has read of. */
async function ask<Data>(context: LocalContext, command: string, args: object, alone: (why: string) => Promise<Data>) {
  if (!(await context.hasBrowser())) return alone('no browser is running');
  const reply = await context.toBrowser(command, args);
  if (reply.ok) return reply.data as Data;
  const isOutOfReach = /INTERNAL|ABORTED/.test(reply.error.code) && !context.signal?.aborted;
  if (isOutOfReach) return alone(`the page cannot be asked: ${reply.error.message}`);
  throw failureFrom(reply.error);
}

function pagesFor(context: LocalContext): ReadPage {
  return (query) => ask(context, 'history', query, () => readHistory(context.agent, query));
}

async function history(args: Args<'history'>, context: LocalContext) {
  const read = pagesFor(context);
  return args.format || args.file ? (await import('../ledger/export')).exportHistory(args, read) : read(args);
}

async function evidence({html, ...query}: Args<'evidence'>, context: LocalContext): Promise<EvidenceReport> {
  const {agent} = context;
  const report = await ask(context, 'evidence', query, async (why) =>
    judgeEvidence(await readDossier({...query, agent}), query, withoutBrowser(why)),
  );
  if (!html) return report;
  const {writeReport} = await import('../ledger/report');
  return {...report, html: await writeReport(html, report)};
}

async function dataFor(request: Request, context: LocalContext): Promise<object | undefined> {
  switch (request.command) {
    case 'evidence':
      return evidence(request.args, context);
    case 'history':
      return history(request.args, context);
    case 'flow_save':
      return (await import('../flows/save')).saveFlow(request.args, context);
    case 'flow_list':
      return (await import('../flows/list')).listFlows();
    case 'flow_run':
      return (await import('../flows/run')).runFlow(request.args, context);
    default:
      return undefined;
  }
}

/** Throws a Failure for a request that it refuses. */
export async function answerLocally(request: Request, context: LocalContext): Promise<Envelope> {
  const started = performance.now();
  const data = await dataFor(request, context);
  return data ? answer(request.command, data, started) : context.toBrowser(request.command, request.args);
}
