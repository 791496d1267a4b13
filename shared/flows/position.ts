import {z} from '../zod';

/** Where an element was, by which a flow tells it from others with the same role and name. */
export const position = z.object({
  css: z.string(),
  /** The separate texts of the row that it was in. */
  cells: z.array(z.string()).optional(),
});
export type Position = z.infer<typeof position>;
