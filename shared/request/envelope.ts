import {DEFAULT_HINTS, Failure, type ErrorCode} from './failure';
import {z} from '../zod';

export const requestId = z.union([z.string(), z.number()]);
export type RequestId = z.infer<typeof requestId>;

const common = {
  version: z.literal('1'),
  id: requestId.optional(),
  command: z.string().optional(),
  duration_ms: z.number(),
};

const errorBody = z.object({
  code: z.enum(Object.keys(DEFAULT_HINTS) as ErrorCode[]),
  message: z.string(),
  hint: z.string(),
  evidence: z.record(z.string(), z.unknown()).optional(),
});
export type ErrorBody = z.infer<typeof errorBody>;

export const envelope = z.discriminatedUnion('ok', [
  z.object({
    ...common,
    ok: z.literal(true),
    data: z.record(z.string(), z.unknown()),
    snapshot_id: z.string().optional(),
  }),
  z.object({...common, ok: z.literal(false), error: errorBody}),
]);
export type Envelope = z.infer<typeof envelope>;

export const failureFrom = ({code, message, ...rest}: ErrorBody) => new Failure(code, message, rest);
