// What can be typed: the table's commands, and those that only a shell has.
import type {CommandDescription, Schema} from '../../../shared/commands/describe';
import {KEPT_MINUTES} from '../../../shared/limits';
import type {SessionOptions} from '../session';
import {TABLE} from '../table';

export type Usage = Pick<CommandDescription, 'name' | 'group' | 'summary' | 'args' | 'positional' | 'examples'>;
export type CommonFlags = SessionOptions & {json?: boolean; help?: boolean; version?: boolean};

const text = (description: string): Schema => ({type: 'string', description});
const toggle = (description: string): Schema => ({type: 'boolean', description});

export const COMMON_FLAGS: Record<keyof CommonFlags, Schema> = {
  agent: text('The name that the user sees. Calls under one name share tabs and refs.'),
  profile: text('Which browser profile, when several are connected. With --isolated, a private one that lasts.'),
  isolated: toggle(
    `Use a private browser with an empty profile. Between calls from a shell it stays until its last tab is closed, or for ${KEPT_MINUTES} minutes.`,
  ),
  headed: toggle('Show the isolated browser.'),
  json: toggle('Print the envelope instead of text.'),
  help: toggle("Show a command's arguments and examples."),
  version: toggle('Print the version.'),
};

const plain = {args: {}, positional: [], examples: [{}]};
const setUp = {...plain, group: 'Set up'};
const serve = {...plain, group: 'Serve and follow'};
const forBrowsers = {
  ...setUp,
  args: {
    properties: {
      user_data_dir: {
        type: 'array',
        items: {type: 'string'},
        description: 'For a browser that is started with this flag.',
      },
    },
  },
  examples: [{}, {user_data_dir: ['work-browser']}],
};

export const SHELL_ONLY = [
  {...forBrowsers, name: 'install', summary: 'Register the host with your browsers, and say what to do next.'},
  {...forBrowsers, name: 'uninstall', summary: 'Remove what install wrote. The ledger stays.'},
  {...forBrowsers, name: 'doctor', summary: 'Test each link to the browser, and name the fix for a broken one.'},
  {...setUp, name: 'profiles', summary: 'List the browser profiles.'},
  {
    ...setUp,
    name: 'profiles_rename',
    summary: 'Give a profile another name.',
    args: {properties: {from: text('Its name now.'), to: text('Its new name.')}, required: ['from', 'to']},
    positional: ['from', 'to'],
    examples: [{from: 'profile-2', to: 'work'}],
  },
  {...serve, name: 'mcp', summary: 'Serve MCP over stdio.'},
  {...serve, name: 'stdio', summary: 'Serve JSON requests, one a line.'},
  {...serve, name: 'watch', summary: "Print each call's verdict as it happens."},
] as const satisfies Usage[];

export const USAGES: Usage[] = [...SHELL_ONLY, ...TABLE];
