import type {Snapshot} from '../../../shared/action/report';
import type {Handler} from '../request/call';
import {resume} from '../view/cursors';
import {scopeOf} from '../view/locate';
import {takeSnapshot} from '../view/snapshot';

export const snapshot: Handler<'snapshot'> = async (call) => {
  const {cursor, max_chars} = call.args;
  return cursor
    ? resume<Snapshot>(call, cursor, max_chars)
    : takeSnapshot(call, await scopeOf(call, call.args), max_chars);
};
