// Adds the listeners that keep site access in force between calls.
import {noticeBlockedWrites} from './blocked-writes';
import {keepBlocksCurrent} from './write-block';

export function startConsent() {
  keepBlocksCurrent();
  noticeBlockedWrites();
}
