import {PATIENT_TIMEOUT_MS} from '../limits';
import {z} from '../zod';
import {budget, defineCommand, target, within, word} from './define';

const reading = {group: 'See', level: 'none'} as const;
const part = {target: target.optional().describe('Only this part of the page.'), within};
const toFile = {file: z.boolean().default(false).describe('Write all of it to a file and return the path.')};

export const snapshot = defineCommand({
  ...reading,
  summary: 'Outline the page, one node a line, with refs for what can be operated.',
  args: {
    ...part,
    fold: z.boolean().optional().describe("Fold what was shown before, as an action's view does."),
    ...budget,
  },
  positional: ['target'],
  examples: [{}, {target: 'role:main', max_chars: 2000}],
});

export const find = defineCommand({
  ...reading,
  summary: 'List the elements that match a target, with refs.',
  args: {
    target,
    within,
    limit: z.int().min(1).max(1000).default(20).describe('The most matches to return.'),
    cursor: budget.cursor,
  },
  positional: ['target'],
  examples: [{target: 'button "Save"'}, {target: 'role:link', within: 'role:navigation'}],
});

export const get = defineCommand({
  ...reading,
  summary: "One element's text, value, states, attributes and box.",
  args: {target, within, ...budget},
  positional: ['target'],
  examples: [{target: 'textbox "Email"'}],
});

export const read = defineCommand({
  ...reading,
  summary: "The page's main content, or one part of it, as Markdown. Also a PDF's text.",
  args: {...part, ...budget, ...toFile},
  positional: ['target'],
  examples: [{}, {target: 'role:main', file: true}],
});

export const extract = defineCommand({
  ...reading,
  summary: 'A table, or a run of repeated items, as records.',
  level: 'by_target',
  timeoutMs: 2 * PATIENT_TIMEOUT_MS,
  args: {
    ...part,
    scroll: z.boolean().default(false).describe('Scroll through a lazy or virtual list to collect it all.'),
    next: target.optional().describe('Click this to turn the page, until it is gone or disabled, and join the pages.'),
    limit: z.int().min(1).max(1_000_000).default(100_000).describe('The most records to collect.'),
    ...budget,
    file: z
      .union([z.boolean(), z.string().trim().min(1).max(4096)])
      .default(false)
      .describe('Write all of it to a file and return the path. It may name a new .csv or .json file.'),
  },
  positional: ['target'],
  examples: [{}, {target: 'role:list', scroll: true}, {next: 'link "Next page"', file: 'orders.csv'}],
});

export const screenshot = defineCommand({
  ...reading,
  summary: 'A picture of the viewport, the whole page or one element, with secrets covered.',
  args: {
    ...part,
    full: z.boolean().default(false).describe('The whole page.'),
    labels: z.boolean().default(false).describe('Draw each ref on its element.'),
    original: z.boolean().default(false).describe('Do not scale it down to 1,568 pixels and 700 KB.'),
  },
  positional: ['target'],
  examples: [{}, {labels: true}],
});

export const pdf = defineCommand({
  ...reading,
  summary: 'Print the page to a PDF file, with secrets covered.',
  timeoutMs: PATIENT_TIMEOUT_MS,
  args: {landscape: z.boolean().default(false).describe('Print sideways.')},
  examples: [{}],
});

const consoleCommand = defineCommand({
  ...reading,
  summary: "The tab's console messages and uncaught errors.",
  args: {
    level: word(['log', 'warning', 'error']).default('log').describe('This level and worse.'),
    filter: z.string().optional().describe('Only messages that contain this.'),
    ...budget,
  },
  examples: [{}, {level: 'error'}],
});
export {consoleCommand as console};

export const network = defineCommand({
  group: 'See',
  summary: "The tab's requests, or one request's headers and bodies.",
  level: 'by_target',
  args: {
    filter: z.string().optional().describe('Only addresses that contain this; * stands for anything.'),
    failed: z.boolean().default(false).describe('Only requests that failed.'),
    request: z.int().positive().optional().describe('The id of one request, for its headers and bodies.'),
    ...budget,
  },
  examples: [{failed: true}, {request: 3}],
});
