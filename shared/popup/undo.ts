/** How long the popup offers to undo a removal. */
export const UNDO_MS = 20_000;
