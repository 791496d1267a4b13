import type {Envelope} from './envelope';
import {Failure} from './failure';

const since = (started: number) => Math.round(performance.now() - started);

export function answer(command: string, data: object, started: number): Envelope {
  return {version: '1', ok: true, command, data: {...data}, duration_ms: since(started)};
}

export function refusal(command: string | undefined, error: unknown, started = performance.now()): Envelope {
  return {version: '1', ok: false, command, error: Failure.from(error).toJSON(), duration_ms: since(started)};
}

/** An action's report is `data` when it succeeded and `error.evidence` when it did not. */
export const bodyOf = (reply: Envelope) => (reply.ok ? reply.data : (reply.error.evidence ?? {}));
