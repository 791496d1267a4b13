import type {ActionRecord} from '../../../shared/action/record';
import type {Report} from '../../../shared/action/report';
import {COMMANDS} from '../../../shared/commands';
import type {Condition} from '../../../shared/commands/condition';
import type {Action} from './action';
import type {Blocked} from './aiming';
import type {PastAction} from './late-failures';

type Lists = 'blindSpots' | 'messages' | 'invalidFields' | 'errorPages';

/** What is known of an action: the record for the judge, and the details for the report. */
export interface Gathered {
  record: ActionRecord & Required<Pick<ActionRecord, Lists>>;
  report: Partial<Report> & Required<Pick<Report, 'changes' | 'unattributed' | 'late'>>;
  /** What a field was given, and what it holds. */
  values?: {expected: string; actual: string};
  /** What `expect` asked for, and what was there. */
  condition?: {expected: Condition; actual: string};
  /** What changed as the pointer arrived, before the input. */
  meanwhile?: string[];
  blocked?: Blocked;
  isAddressRestless?: boolean;
  /** The action's script took hold of a frame's window, and so may have sent it somewhere. */
  hasReachedIntoFrame?: boolean;
  /** What there is to follow after the reply. */
  leftOver?: Pick<PastAction, 'numbers' | 'requests' | 'downloads' | 'hasWorkLeft'>;
}

/** What the handler knows, before anything that the watch saw. */
export function fromHandler({call, contribution: {seen, report}, input}: Action): Gathered {
  return {
    record: {
      ...{blindSpots: [], messages: [], invalidFields: [], errorPages: []},
      ...seen,
      sent: call.sent,
      signs: [...(seen?.signs ?? [])],
      keysCutShort: input.wasCutShort,
      onlyLooks: COMMANDS[call.command].group === 'Go' || call.facts.level === 'none',
    },
    report: {...report, changes: [...(report?.changes ?? [])], unattributed: [], late: []},
  };
}
