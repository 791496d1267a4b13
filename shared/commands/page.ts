import {z} from '../zod';
import {actionOptions} from './condition';
import {budget, defineCommand, word} from './define';

export const page_tools = defineCommand({
  group: 'See',
  summary: "List the page's WebMCP tools.",
  level: 'none',
  args: budget,
  examples: [{}],
});

export const page_call = defineCommand({
  group: 'Act',
  summary: 'Call one of page_tools.',
  level: 'external',
  acts: true,
  args: {
    name: z.string().trim().min(1).describe("The tool's name."),
    input: z.record(z.string(), z.unknown()).default({}).describe("Its arguments, as the tool's input_schema says."),
    ...actionOptions,
  },
  positional: ['name'],
  examples: [{name: 'add_to_cart', input: {item: 'lamp'}}],
});

/** Gives the name as Chrome spells it. `canonical` throws for one that it does not know. */
const knownName = (canonical: (name: string) => string | undefined, example: string) =>
  z.string().transform((given, context) => {
    try {
      return canonical(given.trim());
    } catch {
      context.addIssue({code: 'custom', message: `must be a name such as ${example}`});
      return undefined;
    }
  });

const localeOf = (name: string) => Intl.getCanonicalLocales(name.replaceAll('_', '-'))[0];
const timeZoneOf = (timeZone: string) => new Intl.DateTimeFormat('en', {timeZone}).resolvedOptions().timeZone;
const pixels = z.int().min(100).max(10_000).optional();

export const emulate = defineCommand({
  group: 'Go',
  summary: 'Make this tab act as another screen or place.',
  level: 'none',
  args: {
    width: pixels.describe('Of the viewport, in CSS pixels.'),
    height: pixels.describe('Of the viewport, in CSS pixels.'),
    device: word(['phone', 'tablet', 'desktop']).optional().describe('Sets the size, touch and the user agent.'),
    color_scheme: word(['light', 'dark']).optional().describe('What the page is told that the user prefers.'),
    locale: knownName(localeOf, 'de-DE').optional().describe('A language tag such as de-DE.'),
    timezone: knownName(timeZoneOf, 'Asia/Tokyo').optional().describe('A name such as Asia/Tokyo.'),
    reset: z.boolean().default(false).describe('Undo earlier calls, which otherwise add up.'),
  },
  positional: ['width', 'height'],
  examples: [{width: 390, height: 800}, {device: 'phone', color_scheme: 'dark'}, {reset: true}],
});
