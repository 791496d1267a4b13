// Tries a new flow's targets in the page that is still open, so that an unclear one is settled when the flow is saved.
import {pageAnswer} from '../../shared/flows/answer';
import type {draftFlow} from '../../shared/flows/draft';
import {fillStep, type Step} from '../../shared/flows/flow';
import {onlyLooks, reportOf, type Recorded} from '../../shared/flows/stretch';
import {targetInWords} from '../../shared/flows/targets';
import {Failure} from '../../shared/request/failure';
import type {LocalContext} from '../local-context';
import {Aim} from './aim';
import {Looker} from './looking';

type Draft = ReturnType<typeof draftFlow>;

/** The steps since the last change of page. Those before it cannot be tried without doing the job again. */
function stepsOnLastPage({sources}: Draft): [Step, Recorded][] {
  const pairs = [...sources];
  const tab = pairs.at(-1)?.[1].tab;
  const start = pairs.findLastIndex(([, call]) => call.tab !== tab || reportOf(call).verdict === 'navigated');
  return pairs.slice(start + 1);
}

async function settleTarget({flow}: Draft, step: Step, call: Recorded, looker: Looker) {
  const defaults = Object.entries(flow.parameters).map(([name, about]) => [name, about.default ?? ''] as const);
  const filled = fillStep(step, new Map(defaults));
  if (!step.target || !filled.target) return;
  // None at all is no fault: the job itself may have taken the element away.
  const {fits} = await new Aim(filled, looker, flow.version).candidates(filled.target);
  if (fits.length < 2) return;

  const [meant, another] = await looker.find(String(call.args.target)).catch(() => []);
  const nth = another ? 0 : fits.findIndex(({ref}) => ref === meant?.ref) + 1;
  const isOfRecord = JSON.stringify(step.target) !== JSON.stringify(filled.target);
  // Twins that share a row's value stop a replay, as they should. The job may well have made the second one.
  if (isOfRecord) return;
  if (nth) return void Object.assign(step.target, {nth, css: undefined});
  const why = `${fits.length} elements are ${targetInWords(filled.target)}`;
  throw new Failure('AMBIGUOUS', `flow_save: the ${call.command} ${call.id} could not be replayed, as ${why}`, {
    hint: 'Do that step again, and save the flow before the page changes.',
  });
}

/** An action that was asked for no view has no answer on record. If it ended the job, its page still shows it. */
async function keepLastAnswer({sources, parameters}: Draft, looker: Looker) {
  const [step, call] = [...sources].findLast(([each]) => !onlyLooks(each)) ?? [];
  const url = call && reportOf(call).url;
  if (!step?.seen?.writes || step.seen.answer || !url) return;
  const page = await looker.ask('snapshot');
  if (page.url === url) step.seen.answer = pageAnswer(page.text.split('\n'))?.map((text) => parameters.within(text));
}

export async function checkTargets(draft: Draft, context: LocalContext) {
  if (!(await context.hasBrowser())) return;
  const looker = new Looker(context.toBrowser);
  const last = [...draft.sources.values()].at(-1);
  try {
    const tab = (await looker.ask('tabs')).tabs.find(({id}) => id === last?.tab);
    if (!tab) return;
    looker.tab = tab.id;
    for (const [step, call] of stepsOnLastPage(draft))
      if (call.url === tab.url) await settleTarget(draft, step, call, looker);
    await keepLastAnswer(draft, looker);
  } catch (error) {
    // A page that cannot be read now, as under a dialog, leaves the flow as the ledger has it.
    if (Failure.from(error).code === 'AMBIGUOUS') throw error;
  }
}
