export const FLOW_LIMITS = {bytes: 1024 * 1024, steps: 500, csvBytes: 16 * 1024 * 1024, rows: 10_000};
