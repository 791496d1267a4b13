import type {Snapshot} from '../../../shared/action/report';
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import type {Handler} from '../request/call';
import {viewAfterNavigation} from '../view/arrival';
import {resume} from '../view/cursors';
import {scopeOf} from '../view/locate';
import {takeSnapshot} from '../view/snapshot';

export const snapshot: Handler<'snapshot'> = async (call) => {
  const {cursor, fold, max_chars} = call.args;
  if (cursor) return resume<Snapshot>(call, cursor, max_chars);
  const scope = await scopeOf(call, call.args);
  if (!fold || scope.within) return takeSnapshot(call, scope, max_chars);
  return viewAfterNavigation(call, [], {given: max_chars === DEFAULT_MAX_CHARS ? undefined : max_chars});
};
