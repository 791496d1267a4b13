import type {Call} from '../request/call';

/** No page is told to hold its writes yet. */
export const waitForHeldWrites: (call: Call) => Promise<'none' | 'answered' | 'unanswered'> = () =>
  Promise.resolve('none');
