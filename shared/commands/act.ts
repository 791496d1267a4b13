import {actionOptions} from './condition';
import {Failure} from '../request/failure';
import {modifierNamed, parseKeys} from '../action/keys';
import {LIMITS, PATIENT_TIMEOUT_MS} from '../limits';
import {parseSecretName} from '../secrets/stored';
import {clip, quote} from '../text';
import {z} from '../zod';
import {defineCommand, parsedBy, target, within, word} from './define';

const action = {group: 'Act', level: 'by_target', acts: true} as const;
const aimed = {target, within};
const mayBeAimed = (otherwise: string) => ({target: target.optional().describe(`Default: ${otherwise}.`), within});

const point = z.strictObject({x: z.number(), y: z.number()});
const offset = point.optional().describe("CSS pixels from the element's top left corner. Default: its middle.");

const modifier = parsedBy((name) => {
  if (!modifierNamed(name))
    throw new Failure('PROTOCOL', `${quote(clip(name, 40))} is not Alt, Control, Meta, Shift or Mod`);
});

export const click = defineCommand({
  ...action,
  summary: 'Click an element and report what the page did.',
  args: {
    ...aimed,
    button: word(['left', 'right', 'middle']).default('left').describe('The mouse button.'),
    count: z.int().min(1).max(3).default(1).describe('2 is a double click.'),
    modifiers: z.array(modifier).max(5).default([]).describe('Keys to hold: Alt, Control, Meta, Shift, Mod.'),
    hold_ms: z.int().min(1).max(60_000).optional().describe('Press and hold this long.'),
    offset,
    ...actionOptions,
  },
  problem: ({hold_ms, count}) => (hold_ms && count !== 1 ? 'hold_ms and count cannot both be given' : undefined),
  positional: ['target'],
  examples: [{target: '@e3'}, {target: 'button "Save"', expect: {text: 'Saved'}}],
});

export const hover = defineCommand({
  ...action,
  level: 'local_state',
  summary: 'Move the pointer onto an element.',
  args: {...aimed, offset, ...actionOptions},
  positional: ['target'],
  examples: [{target: 'button "Account"'}],
});

export const fill = defineCommand({
  ...action,
  level: 'local_state',
  summary: "Replace a field's or editor's content, or set a slider, and read it back.",
  args: {
    ...aimed,
    value: z.string().optional().describe('The new content. Dates are YYYY-MM-DD.'),
    secret: parsedBy(parseSecretName)
      .optional()
      .describe('In place of value: the name of a secret that the user stored for this site.'),
    ...actionOptions,
  },
  problem: ({value, secret}) =>
    (value === undefined) === (secret === undefined) ? 'give either value or secret' : undefined,
  positional: ['target', 'value'],
  examples: [{target: 'textbox "Email"', value: 'ann@example.com'}],
});

export const type = defineCommand({
  ...action,
  level: 'local_state',
  summary: 'Type text key by key after what is there, and read it back. It never presses Enter.',
  timeoutMs: PATIENT_TIMEOUT_MS,
  args: {
    ...mayBeAimed('the caret of the focused element'),
    text: z.string().min(1).max(100_000).describe('What to type.'),
    ...actionOptions,
  },
  positional: ['text'],
  examples: [{target: 'combobox "City"', text: 'Lis'}],
});

export const select_text = defineCommand({
  ...action,
  level: 'local_state',
  summary: 'Select words in a field, an editor or plain text, for type to replace.',
  args: {
    text: z.string().regex(/\S/, 'has no words').max(LIMITS.targetChars).describe('The words.'),
    ...mayBeAimed('the whole page'),
    caret: word(['before', 'after']).optional().describe('Put the caret there instead.'),
    nth: z.int().min(1).optional().describe('Which place, if there are several.'),
    ...actionOptions,
  },
  positional: ['text'],
  examples: [
    {text: '25 days', target: 'textbox "Body"'},
    {text: 'Regards', caret: 'before'},
  ],
});

export const press = defineCommand({
  ...action,
  summary: 'Press keys or shortcuts.',
  args: {
    keys: parsedBy(parseKeys).describe(
      'Such as Enter or Mod+a (Mod: Control, or Command on a Mac); spaces separate presses.',
    ),
    ...mayBeAimed('the focused element'),
    ...actionOptions,
  },
  positional: ['keys'],
  examples: [{keys: 'Enter'}, {keys: 'Mod+a Delete', target: 'textbox "Notes"'}],
});

export const select = defineCommand({
  ...action,
  summary: 'Choose options in a list or a menu.',
  args: {
    ...aimed,
    value: z
      .union([z.string(), z.array(z.string()).max(1000)])
      .describe("An option's label, or else its value. A list of them for a multiple choice."),
    ...actionOptions,
  },
  positional: ['target', 'value'],
  examples: [{target: 'combobox "Size"', value: 'Large'}],
});

export const check = defineCommand({
  ...action,
  summary: 'Set a checkbox, radio button or switch. Sends nothing if it is already so.',
  args: {...aimed, checked: z.boolean().default(true).describe('The state wanted.'), ...actionOptions},
  positional: ['target'],
  examples: [{target: 'checkbox "Remember me"'}, {target: '@e7', checked: false}],
});

export const scroll = defineCommand({
  ...action,
  level: 'none',
  summary: 'Scroll the page or a pane, or bring an element into view. Says when the end is reached.',
  args: {
    ...mayBeAimed('the page, or its main pane'),
    direction: word(['down', 'up', 'left', 'right', 'top', 'bottom'])
      .optional()
      .describe('Default: down, or into view for a target that is not a pane.'),
    pixels: z.int().positive().optional().describe('How far. Default: most of one screen.'),
    ...actionOptions,
  },
  positional: ['target'],
  examples: [{}, {target: 'role:list', direction: 'bottom'}],
});

export const drag = defineCommand({
  ...action,
  summary: 'Drag an element onto another, by a distance or along a path.',
  args: {
    ...aimed,
    to: target.optional().describe('Where to drop it.'),
    by: point.optional().describe('A distance in CSS pixels.'),
    path: z
      .array(point)
      .min(1)
      .max(500)
      .optional()
      .describe('Points to pass through, each as a distance from the start.'),
    offset,
    to_offset: offset,
    ...actionOptions,
  },
  problem({to, by, path, to_offset}) {
    if ([to, by, path].filter(Boolean).length !== 1) return 'a drag needs exactly one of to, by and path';
    return to_offset && !to ? 'to_offset needs to' : undefined;
  },
  positional: ['target', 'to'],
  examples: [
    {target: '@e4', to: 'region "Done"'},
    {target: '@e4', to: '@e9', to_offset: {x: 200, y: 80}},
    {target: '@e4', by: {x: 120, y: 0}},
  ],
});

export const upload = defineCommand({
  ...action,
  level: 'process',
  summary: 'Give files to a file input, a button that asks for them, or a drop zone.',
  timeoutMs: PATIENT_TIMEOUT_MS,
  args: {...aimed, files: z.array(z.string().min(1)).min(1).max(1000).describe('Paths of files.'), ...actionOptions},
  positional: ['target', 'files'],
  examples: [{target: 'button "Attach"', files: ['report.pdf']}],
});

export const dialog = defineCommand({
  ...action,
  summary: 'Answer the open alert, confirm, prompt or leave-page dialog.',
  args: {
    accept: z.boolean().describe('true for OK, false for Cancel.'),
    text: z.string().optional().describe('The answer to a prompt.'),
    ...actionOptions,
  },
  examples: [{accept: true}, {accept: true, text: 'Ann'}],
});
