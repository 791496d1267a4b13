import type {Snapshot} from '../../../shared/report';
import type {Handler} from '../call';
import {resume} from '../cursors';
import {scopeOf} from '../locate';
import {takeSnapshot} from '../view';

export const snapshot: Handler<'snapshot'> = async (call) => {
  const {cursor, max_chars} = call.args;
  return cursor
    ? resume<Snapshot>(call, cursor, max_chars)
    : takeSnapshot(call, await scopeOf(call, call.args), max_chars);
};
