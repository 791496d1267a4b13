// What a call did, in a short sentence.
import type {Condition} from '../../commands/condition';
import {inPlainText} from '../../consent/named-args';
import type {RecordedCall} from '../entries';
import {describeCondition} from '../render';
import {elementPhrase, plainLine, quoted, shortAddress, targetPhrase} from './phrases';

/** The verb for a call that was carried out, the verb for one that was only tried, and the rest. */
type Sentence = [did: string, toDo: string, rest?: string];

interface Parts {
  call: RecordedCall;
  args: Record<string, unknown>;
  /** The target in words, or nothing. */
  it: string;
  /** Such as ` in “Search”`, or nothing. */
  inIt: string;
}

const text = (value: unknown) => (value === undefined ? '' : inPlainText(value));
const listOf = (value: unknown) => [value ?? []].flat().map(text);
const fileName = (path: string) => path.split(/[\\/]/).at(-1) ?? path;

function conditionPhrase({args, call}: Parts): string {
  const {target, within} = args as Condition;
  const subject = target && (call.element ? elementPhrase(call.element) : targetPhrase(target));
  return describeCondition({...args, target: subject, within: within && targetPhrase(within)}, quoted);
}

function click({args, it}: Parts): Sentence {
  if (args.hold_ms) return ['Pressed and held', 'press and hold', it];
  if (args.button === 'right') return ['Right-clicked', 'right-click', it];
  return args.count === 2 ? ['Double-clicked', 'double-click', it] : ['Clicked', 'click', it];
}

function fill({args, it}: Parts): Sentence {
  if (args.secret) return ['Filled', 'fill', `${it} with your saved ${quoted(text(args.secret))}`];
  if (args.value === '') return ['Emptied', 'empty', it];
  return ['Filled', 'fill', args.value === undefined ? it : `${it} with ${quoted(text(args.value))}`];
}

function dialog({args, call: {element}}: Parts): Sentence {
  const message = element?.name ? quoted(element.name) : 'a dialog';
  if (args.accept === undefined) return ['Answered', 'answer', message];
  if (element?.role === 'beforeunload')
    return args.accept ? ['Left', 'leave', 'the page despite its warning'] : ['Stayed', 'stay', 'on the page'];
  if (element?.role === 'alert') return ['Closed', 'close', `the message ${message}`];
  const answer = args.accept && args.text ? ` with ${quoted(text(args.text))}` : '';
  return ['Pressed', 'press', `${args.accept ? 'OK' : 'Cancel'} on ${message}${answer}`];
}

function verify(parts: Parts): Sentence {
  const {claim} = parts.args;
  return ['Checked', 'check', claim ? `the claim ${quoted(text(claim))}` : `that ${conditionPhrase(parts)}`];
}

const SENTENCES: Record<string, (parts: Parts) => Sentence> = {
  click,
  fill,
  dialog,
  verify,
  open: ({call}) => ['Opened', 'open', plainLine(shortAddress(call.url ?? ''), 100)],
  back: () => ['Went', 'go', 'back'],
  forward: () => ['Went', 'go', 'forward'],
  reload: () => ['Reloaded', 'reload', 'the page'],
  close: () => ['Closed', 'close', 'the tab'],
  hover: ({it}) => ['Pointed', 'point', `at ${it}`],
  type: ({args, inIt}) => ['Typed', 'type', `${args.text ? quoted(text(args.text)) : 'text'}${inIt}`],
  press: ({args, inIt}) => ['Pressed', 'press', `${plainLine(text(args.keys), 60) || 'keys'}${inIt}`],
  select: ({args, inIt}) => ['Chose', 'choose', `${quoted(listOf(args.value).join(', '))}${inIt}`],
  select_text: ({args, inIt}) => ['Selected', 'select', `the text ${quoted(text(args.text))}${inIt}`],
  check: ({args, it}) => (args.checked === false ? ['Turned off', 'turn off', it] : ['Turned on', 'turn on', it]),
  scroll: ({args, it, inIt}) => ['Scrolled', 'scroll', args.direction ? text(args.direction) + inIt : it && `to ${it}`],
  drag: ({call: {destination}, it}) => ['Dragged', 'drag', destination ? `${it} to ${elementPhrase(destination)}` : it],
  upload: ({args}) => ['Uploaded', 'upload', quoted(listOf(args.files).map(fileName).join(', '), 100)],
  emulate: () => ['Changed', 'change', "the tab's screen or settings"],
  eval: () => ['Ran', 'run', 'a script in the page'],
  page_call: ({args}) => ['Used', 'use', `the page's tool ${quoted(text(args.name))}`],
  page_tools: () => ['Listed', 'list', "the page's tools"],
  wait: (parts) => ['Waited', 'wait', `until ${conditionPhrase(parts)}`],
  claim: ({args}) => ['Claimed', 'claim', quoted(text(args.claim), 120)],
  ask_user: ({args}) => ['Asked', 'ask', `you: ${quoted(text(args.message), 120)}`],
  flow_run: ({call}) => ['Ran', 'run', `the flow ${quoted(call.run?.flow ?? '')}`],
  snapshot: ({it}) => ['Looked', 'look', `at ${it || 'the page'}`],
  find: ({it}) => ['Looked', 'look', `for ${it}`],
  get: ({it}) => ['Read', 'read', it],
  read: ({it}) => ['Read', 'read', it || 'the page'],
  extract: ({it}) => ['Copied', 'copy', `the records of ${it || 'the page'}`],
  screenshot: ({it}) => ['Took', 'take', `a picture of ${it || 'the page'}`],
  pdf: () => ['Saved', 'save', 'the page as a PDF'],
  console: () => ['Read', 'read', "the page's console"],
  network: () => ['Read', 'read', "the page's requests"],
};

export function titleOf(call: RecordedCall, wasOnlyTried: boolean): string {
  const {command, args, element, target} = call;
  const it = element ? elementPhrase(element) : target ? targetPhrase(target) : '';
  const sentence = Object.hasOwn(SENTENCES, command) ? SENTENCES[command] : undefined;
  const [did, toDo, rest] = sentence?.({call, args, it, inIt: it && ` in ${it}`}) ?? ['Used', 'use', quoted(command)];
  return [wasOnlyTried ? `Tried to ${toDo}` : did, rest].filter(Boolean).join(' ');
}
