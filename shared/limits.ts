const MIB = 1024 * 1024;

export const LIMITS = {
  lineBytes: 16 * MIB,
  jsonDepth: 64,
  batchSteps: 200,
  uploadBytes: 256 * MIB,
  requestsInFlight: 1000,
  targetChars: 2000,
  keyPresses: 1000,
  agentNameChars: 64,
  questions: 256,
  secretChars: 2000,
};

export const DEFAULT_TIMEOUT_MS = 10_000;
export const PATIENT_TIMEOUT_MS = 30_000;
export const WATCH_MS = 5000;
export const DEFAULT_MAX_CHARS = 5000;
/** How long an isolated browser waits for the next call from a shell. */
export const KEPT_MINUTES = 5;
