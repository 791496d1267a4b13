import type {Call} from '../request/call';

export const TIME_RAN_OUT = 'time ran out; raise timeout_ms';

/** Collecting stops early enough to hand over what it has. */
export const reserveMs = ({deadline}: Call) => Math.min(3000, deadline.totalMs / 5);
export const isOutOfTime = (call: Call) => call.deadline.spareMs < reserveMs(call);
