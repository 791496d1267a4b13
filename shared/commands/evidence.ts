import {condition} from './condition';
import {claimId, KINDS, LEDGER_LIMITS, parseMoment, parseSite, STATUSES, VERDICTS} from '../ledger/terms';
import {z} from '../zod';
import {defineCommand, parsedBy, word} from './define';

const path = z.string().trim().min(1).max(4096);
const site = parsedBy(parseSite);
const moment = parsedBy(parseMoment);

export const claim = defineCommand({
  group: 'Check',
  summary: 'Declare a claim, to be proven with verify.',
  level: 'none',
  args: {
    id: claimId.describe('Declaring an id again replaces the claim.'),
    claim: z.string().trim().min(1).max(1000).describe('One sentence.'),
    status: word(STATUSES).default('guaranteed').describe('Only a guarantee needs support.'),
    check: condition.optional().describe('The condition that proves it.'),
    event: z.boolean().default(false).describe('It is about a moment, so stays proven.'),
    site: site.optional().describe("Where the check runs. Default: the tab's site."),
  },
  positional: ['id', 'claim'],
  examples: [{id: 'order', claim: 'The order was placed', check: {text: 'Thank you'}, event: true}],
});

export const evidence = defineCommand({
  group: 'Check',
  summary: "The agent's claims, and what supports each.",
  level: 'none',
  args: {
    claim: claimId.optional().describe('Only this claim.'),
    check: z.string().trim().toLowerCase().min(1).max(100).optional().describe('Only this check, by its id.'),
    html: path.optional().describe('Also write a report to this .html file.'),
  },
  problem: (args) => (args.claim && args.check ? 'claim and check cannot both be given' : undefined),
  positional: ['claim'],
  examples: [{}, {claim: 'order'}, {html: 'report.html'}],
});

const name = z.string().trim().min(1).max(100);

export const history = defineCommand({
  group: 'Check',
  summary: 'Recorded calls and decisions, newest first.',
  level: 'none',
  args: {
    search: z.string().trim().min(1).max(1000).optional().describe('Only records that contain this.'),
    by: name.optional().describe('Only this agent.'),
    kind: word(KINDS).optional().describe('Only this kind.'),
    verdict: word(VERDICTS).optional().describe('Only this verdict.'),
    site: site.optional().describe('Only this site.'),
    since: moment.optional().describe('Such as 2h, 7d or 2027-01-31.'),
    limit: z.int().min(1).max(LEDGER_LIMITS.page).optional().describe('Default: 20, or all with format or file.'),
    cursor: z.string().optional().describe('Continues from the reply that gave it.'),
    format: word(['jsonl', 'csv']).optional().describe('Return text in this format.'),
    file: path.optional().describe('Write them to this new .jsonl or .csv file.'),
  },
  positional: ['search'],
  examples: [{}, {search: 'invoice', since: '2h'}, {file: 'history.csv'}],
});

const flow = path.describe('A name, or the path of a .json file.');
const byName = z.record(z.string(), z.string()).optional();
const WAYS_ON = ['resume', 'retry', 'skip', 'restart'];

function twoWaysOn(args: Record<string, unknown>): string | undefined {
  const [one, other] = WAYS_ON.filter((way) => args[way]);
  return other && `${one ?? ''} and ${other} cannot both be given`;
}

export const flow_list = defineCommand({
  group: 'Other',
  summary: 'List the saved flows.',
  level: 'none',
  args: {},
  examples: [{}],
});

export const flow_save = defineCommand({
  group: 'Other',
  summary: "Save a stretch of the agent's history as a flow.",
  level: 'none',
  args: {
    flow,
    from: name.optional().describe('A history id. Default: the last open.'),
    to: name.optional().describe('A history id. Default: the latest.'),
    parameters: byName.describe('Values in addresses or targets to make parameters of, by name.'),
  },
  positional: ['flow'],
  examples: [{flow: 'new-note'}, {flow: 'close-order', parameters: {order: '1042'}}],
});

export const flow_run = defineCommand({
  group: 'Other',
  summary: 'Replay a flow, stopping at the first step that differs.',
  level: 'by_target',
  acts: true,
  args: {
    flow,
    values: byName.describe('Parameters by name.'),
    csv: path.optional().describe('Run once for each row of this file.'),
    ignore: z.array(z.string()).optional().describe('Columns that the flow is not meant to use.'),
    results: path.optional().describe("Write each row's outcome to this new .csv file."),
    resume: z.boolean().default(false).describe('Go on from where it stopped.'),
    retry: z.boolean().default(false).describe('Go on, doing the failed row again.'),
    skip: z.boolean().default(false).describe('Go on after the failed row.'),
    restart: z.boolean().default(false).describe('Run a stopped flow from the start.'),
  },
  problem: twoWaysOn,
  positional: ['flow'],
  examples: [
    {flow: 'new-note', values: {title: 'Plums'}},
    {flow: 'new-note', csv: 'notes.csv', results: 'done.csv'},
    {flow: 'new-note', csv: 'notes.csv', resume: true},
  ],
});
