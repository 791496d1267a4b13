import {z} from '../zod';
import {defineCommand} from './define';

export const ask_user = defineCommand({
  group: 'Other',
  summary: 'Hand the tab to the user for a login, a code or a CAPTCHA, and wait until they hand it back.',
  level: 'none',
  args: {message: z.string().trim().min(1).max(1000).describe('What the user is asked to do.')},
  positional: ['message'],
  examples: [{message: 'Please log in.'}],
});

export const stop = defineCommand({
  group: 'Other',
  summary: 'Stop every agent until the user resumes.',
  level: 'none',
  args: {},
  examples: [{}],
});
