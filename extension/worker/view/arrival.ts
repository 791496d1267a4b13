// The view that comes with a new page.
import type {Snapshot} from '../../../shared/action/report';
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import type {Call} from '../request/call';
import {givenBudget} from './changes';
import {takeSnapshot} from './snapshot';

export function viewAfterNavigation(call: Call, alsoExcluded: string[] = []): Promise<Snapshot> {
  return takeSnapshot(call, {frame: call.tab.main}, givenBudget(call) ?? DEFAULT_MAX_CHARS, alsoExcluded);
}
