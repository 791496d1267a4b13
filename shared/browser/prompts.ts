// The browser's own prompts. They are no part of the page, and raise no dialog event.

/** What an agent can do about each kind. */
export const WAYS_OUT = {
  certificate: 'An agent cannot pass it. Leave with back or open, or let the user decide with ask_user.',
  sign_in: 'Have the user answer it with ask_user, or leave with back or open.',
  passkey: 'Have the user answer it with ask_user, or close it with reload.',
  app_link: 'If the app is needed, have the user follow the link with ask_user. The page can still be used.',
  app_prompt: 'Have the user answer it with ask_user, or close this tab and open the page again.',
  chooser: 'Have the user answer it with ask_user, or close it with reload.',
  unknown: 'Have the user answer it with ask_user, or try reload.',
  permission: 'Only the user can grant it: use ask_user, or go on without it.',
  print: 'Use pdf to get the printed page.',
} as const;

export interface Prompt {
  kind: keyof typeof WAYS_OUT;
  /** A whole sentence that says what the browser shows. */
  words: string;
}

export const hintFor = ({kind, words}: Prompt) => `${words} ${WAYS_OUT[kind]}`;

const permission = (what: string): Prompt => ({
  kind: 'permission',
  words: `The browser asks the user whether the page may ${what}.`,
});

/** The prompts that a page's script can raise, by the names that the hooks give them. */
export const SCRIPT_PROMPTS = {
  print: {kind: 'print', words: 'The page asked to print, and the print dialog was kept closed.'},
  app_link: {kind: 'app_link', words: 'The page asked to open a link in another app, and that was not done.'},
  passkey: {kind: 'passkey', words: 'The browser asks for a passkey.'},
  chooser: {kind: 'chooser', words: 'The browser asks the user to choose a device, a screen, an app or a way to pay.'},
  geolocation: permission('know their location'),
  notifications: permission('show notifications'),
  camera: permission('use the camera'),
  microphone: permission('use the microphone'),
  'clipboard-read': permission('read the clipboard'),
  midi: permission('use MIDI devices'),
} satisfies Record<string, Prompt>;

export type ScriptPrompt = keyof typeof SCRIPT_PROMPTS;

/** Whether the browser would hand the address to another app. */
export const isAppLink = (url: string) =>
  /^[a-z][\w+.-]*:/i.test(url) && !/^(https?|about|blob|data|javascript|file|filesystem|chrome[\w-]*):/i.test(url);

/** The debugger's binding, through which the hooks send a `Notice`. */
export const PROMPT_BINDING = 'tabwitnessPrompt';
export type Notice = `${'opened' | 'closed'} ${ScriptPrompt}` | 'input arrives';

/** A key that Chrome knows and no keyboard has. The worker releases it to learn whether input reaches the page. */
export const TEST_KEY = 'Soft4';
