// What each kind of access and each power means, in the user's terms.
import type {Access, Power} from '../../shared/consent/policy';

export const ACCESS_WORDS: Record<Access, {name: string; meaning: string}> = {
  never: {name: 'Never', meaning: 'Agents cannot open or read this site, and you are not asked again.'},
  read: {
    name: 'Read',
    meaning:
      'Reads, scrolls and follows links. No click or key reaches the page, and Chrome blocks its writing requests.',
  },
  draft: {
    name: 'Draft',
    meaning:
      'Edits and clicks while Chrome blocks writing requests, and leaves the sending to you. That cannot stop a GET with side effects.',
  },
  review: {
    name: 'Review',
    meaning: 'Clicks and types freely. Whatever the page would send waits until you have seen it and allowed it.',
  },
  ask: {
    name: 'Ask',
    meaning: 'Reads and types freely, and asks before each click, Enter or submit. Sites may autosave what is typed.',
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
  harmless: {
    name: 'Sent without asking',
    warning: 'Requests like this one are sent without asking, whatever they hold.',
  },
  address: {name: 'Opening composed addresses', warning: 'The agent wrote this address itself.'},
};
