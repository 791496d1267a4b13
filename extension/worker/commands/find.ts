import type {Result} from '../../../shared/commands/results';
import {parseTarget} from '../../../shared/view/target';
import {editorsHolding, matchesWithCode} from '../data/code';
import type {Call, Handler} from '../request/call';
import {cursorFor, resume, subjectOf} from '../view/cursors';
import {locate, scopeOf, search, type Targeting} from '../view/locate';

async function findFrom(call: Call, {target, within}: Targeting, from: number, most: number): Promise<Result<'find'>> {
  const selector = parseTarget(target);
  if (selector.kind === 'ref' || selector.kind === 'point') {
    const summary = await locate(call, {target}, 'watching');
    const {matches, excluded} = await matchesWithCode(call, [{frame: summary.frame, summary}]);
    return {matches, total: 1, subject: subjectOf(excluded)};
  }
  const searched = await search(call, selector, await scopeOf(call, {within}), {from, most});
  const inCode = searched.total ? [] : await editorsHolding(call, selector, searched.scopes);
  const found = [...searched.found, ...inCode];
  const {matches, excluded: cut} = await matchesWithCode(call, found);
  const [total, excluded] = [searched.total + inCode.length, [...searched.excluded, ...cut]];
  const left = total - from - found.length;
  if (left <= 0) return {matches, total, subject: subjectOf(excluded)};
  const cursor = cursorFor(call, 'find', (next, limit) => findFrom(next, {target, within}, from + most, limit));
  return {matches, total, subject: subjectOf([`${left} more matches: continue with cursor`, ...excluded]), cursor};
}

export const find: Handler<'find'> = (call) => {
  const {cursor, limit} = call.args;
  return cursor ? resume(call, cursor, limit) : findFrom(call, call.args, 0, limit);
};
