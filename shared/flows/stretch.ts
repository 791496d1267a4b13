// Which of a stretch's recorded calls belong in a flow.
import type {Report} from '../action/report';
import type {Described} from '../ledger/activity';
import type {Happening} from '../ledger/entries';
import {bodyOf} from '../request/reply';
import {hasWritten} from './answer';
import {STEP_COMMANDS} from './flow';

/** Only a call that a person showed has `hover`: what they may have pointed at to bring its element out. */
export type Recorded = Omit<Extract<Happening, {type: 'call'}>, 'version' | 'type' | 'profile' | 'agent' | 'at'> & {
  hover?: Described;
};

/** `answer` is there for an action that led to a new page, and for one that a person showed. */
export const reportOf = ({reply}: Recorded) => bodyOf(reply) as Partial<Report> & {answer?: string[]};

/** Whether the call has a part in a flow, even if only to be named as left out. */
export function bearsOnFlow({command, reply, run}: Recorded): boolean {
  if (run?.lookup) return false;
  if (command === 'eval') return reply.ok;
  if (!STEP_COMMANDS.some((each) => each === command)) return false;
  return reply.ok || bodyOf(reply).sent === true;
}

export const onlyLooks = ({command}: {command: string}) => /^(get|wait|verify)$/.test(command);

/** Why the call must not be replayed, if it must not. */
function faultOf(call: Recorded): string | undefined {
  const {verdict, reason} = reportOf(call);
  if (call.command === 'eval') return 'a flow runs no scripts';
  if (verdict === 'not_kept') return 'the page did not keep its value';
  if ('failed_late' in call && call.failed_late) return 'it failed after its reply';
  if (/^(refused|write_failed|validation_failed)$/.test(reason ?? '')) return 'the app refused it';
  return undefined;
}

/** The page before the job asked whether to leave it. That page will not be there in a replay. */
function withoutFirstLeaveDialog(calls: Recorded[]): Recorded[] {
  const [open, dialog, ...rest] = calls;
  const wasAsked = open?.command === 'open' && reportOf(open).dialog?.type === 'beforeunload';
  if (!wasAsked || dialog?.command !== 'dialog' || !dialog.args.accept) return calls;
  return [{...open, reply: dialog.reply}, ...rest];
}

/** A field that is set again before anything is sent needs only its last value. */
function isSetAgain(call: Recorded, later: Recorded[]): boolean {
  const end = later.findIndex(({command}) => !/^(fill|select|check)$/.test(command));
  const isSameField = ({command, args}: Recorded) =>
    command === call.command && args.target === call.args.target && args.within === call.args.within;
  return /^(fill|select)$/.test(call.command) && later.slice(0, end < 0 ? undefined : end).some(isSameField);
}

/** A reading is one of the job's results if it follows a write or ends the job. Any other was a look around. */
function isResult(earlier: Recorded[], later: Recorded[]): boolean {
  const action = earlier.findLast((each) => !onlyLooks(each));
  return later.every(onlyLooks) || (!!action && hasWritten(reportOf(action)));
}

/** `recorded` is oldest first. `leftOut` names what a reader might miss. */
export function chooseCalls(recorded: Recorded[]): {calls: Recorded[]; leftOut: string[]} {
  const leftOut: string[] = [];
  const sound: Recorded[] = [];
  for (const call of withoutFirstLeaveDialog(recorded)) {
    const fault = faultOf(call);
    if (fault) leftOut.push(`the ${call.command} ${call.id}: ${fault}`);
    else sound.push(call);
  }
  const calls = sound.filter((call, at) => {
    const later = sound.slice(at + 1);
    return call.command === 'get' ? !!call.element && isResult(sound.slice(0, at), later) : !isSetAgain(call, later);
  });
  return {calls, leftOut};
}
