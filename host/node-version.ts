import {Failure} from '../shared/request/failure';

export const NODE_NEEDED = '20.19, 22.12 or later';

/** npm only warns of `engines`, and an MCP client may run any Node that it finds. */
export function requireNode() {
  if ('getBuiltinModule' in (process as object)) return;
  throw new Failure('INTERNAL', `Node ${process.versions.node} is too old`, {hint: `Use Node ${NODE_NEEDED}.`});
}
