// What each kind of access and each power means, in the user's terms.
import type {Access, Power} from '../../shared/consent/policy';

export const ACCESS_WORDS: Record<Access, {name: string; meaning: string}> = {
  never: {name: 'Never', meaning: 'Agents cannot open or read this site, and you are not asked again.'},
  read: {name: 'Read', meaning: 'Reads, scrolls and follows links. No click or key reaches the page.'},
  draft: {
    name: 'Draft',
    meaning:
      'Edits and clicks while Chrome blocks writing requests. That cannot stop a GET with side effects or a queue that the site sends later, and it breaks sites that read by POST.',
  },
  ask: {
    name: 'Ask',
    meaning: 'Reads and types freely, and asks before each click or Enter. Sites may autosave what is typed.',
  },
  act: {
    name: 'Act',
    meaning: 'Clicks and submits as you, without asking. Scripts, uploads and the clipboard still ask.',
  },
};

export const POWER_WORDS: Record<Power, {name: string; warning: string}> = {
  eval: {
    name: 'Running scripts',
    warning:
      'A script can do anything that you can on this site, and can read passwords, codes and card numbers in the page.',
  },
  clipboard: {name: 'Using the clipboard', warning: 'This can paste whatever you last copied, or replace it.'},
  network: {
    name: 'Reading request bodies',
    warning: 'This reads the headers and bodies of a request, with credentials masked.',
  },
  upload: {name: 'Uploading files', warning: 'This gives the site files from your computer.'},
  address: {name: 'Opening composed addresses', warning: 'The agent wrote this address itself.'},
};
