import {actionOptions} from './condition';
import {PATIENT_TIMEOUT_MS} from '../limits';
import {z} from '../zod';
import {defineCommand} from './define';

const navigation = {group: 'Go', level: 'none', acts: true, timeoutMs: PATIENT_TIMEOUT_MS} as const;

export const open = defineCommand({
  ...navigation,
  summary: 'Go to an address and return the first view of the page.',
  args: {
    url: z.string().trim().min(1).max(100_000).describe('An http or https address.'),
    new_tab: z.boolean().default(false).describe('Open it in a new tab, which becomes the current one.'),
    ...actionOptions,
  },
  positional: ['url'],
  examples: [{url: 'https://example.com'}, {url: 'https://example.com', new_tab: true}],
});

export const back = defineCommand({...navigation, summary: 'Go back one page.', args: actionOptions, examples: [{}]});

export const forward = defineCommand({
  ...navigation,
  summary: 'Go forward one page.',
  args: actionOptions,
  examples: [{}],
});

export const reload = defineCommand({
  ...navigation,
  summary: 'Load the page again. A form is never sent again.',
  args: actionOptions,
  examples: [{}],
});

export const tabs = defineCommand({
  group: 'Go',
  summary: "List the agent's tabs, or make one of them current.",
  level: 'none',
  args: {use: z.int().positive().optional().describe('The tab to make current.')},
  positional: ['use'],
  examples: [{}, {use: 1207}],
});

export const close = defineCommand({
  group: 'Go',
  summary: 'Close a tab. A page with unsaved work may answer with a dialog instead.',
  level: 'none',
  acts: true,
  args: {},
  examples: [{}],
});
