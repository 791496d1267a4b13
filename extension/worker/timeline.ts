// The latest finished calls, for the popup.
import type {Activity} from '../../shared/activity';

const KEPT = 200;

export const timeline: Activity[] = [];
export const timelineChanges = new EventTarget();

export function addToTimeline(activity: Activity) {
  if (timeline.push(activity) > KEPT) timeline.shift();
  timelineChanges.dispatchEvent(new Event('change'));
}
