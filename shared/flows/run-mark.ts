// How a flow's run shows in the ledger. Each of its calls carries a mark, and a `flow_run` call closes it.
import type {ErrorBody} from '../request/envelope';
import {z} from '../zod';

export const runMark = z.object({
  /** A resumed run keeps its id. */
  id: z.string(),
  flow: z.string(),
  rows: z.number(),
  /** The row in hand, counted from 1. On the closing call, the last row that was reached. */
  row: z.number(),
  failed: z.array(z.number()).optional(),
  /** The call is one of the flow's own look-ups, not one of its steps. */
  lookup: z.boolean().optional(),
});
export type RunMark = z.infer<typeof runMark>;

/** The mark as it is sent. On the closing call of a run that stopped, it also says why. */
export type SentRunMark = RunMark & {stopped?: ErrorBody};

export type RowState = 'done' | 'failed' | 'running' | 'not_run';

/** Each row's state, from the newest mark of a run. `isClosed` says that this is the mark of the closing call. */
export function rowStates({rows, row, failed = []}: RunMark, isClosed: boolean): RowState[] {
  return Array.from({length: rows}, (_, index) => {
    const number = index + 1;
    if (failed.includes(number)) return 'failed';
    if (number > row) return 'not_run';
    return number < row || isClosed ? 'done' : 'running';
  });
}

/** The mark to record for a call. An action is never a look-up, whatever its sender says. */
export function recordedMark(sent: SentRunMark | undefined, isAction: boolean): RunMark | undefined {
  const mark = sent && runMark.safeParse(sent).data;
  return mark && isAction ? {...mark, lookup: undefined} : mark;
}
