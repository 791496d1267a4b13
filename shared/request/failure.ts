/** What each error code tells the agent when nothing more particular is known. */
export const DEFAULT_HINTS = {
  STALE_REF: 'Take a snapshot for fresh refs.',
  NOT_FOUND: 'Loosen the target, or look with find or snapshot.',
  AMBIGUOUS: 'Pick one of the candidates by its ref, or narrow the target with within.',
  NOT_ACTIONABLE: 'Take a snapshot to see what the page offers now.',
  ASSERTION_FAILED: 'Compare expected with actual before going on.',
  PERM_DENIED: 'Tell the user; do not retry.',
  TIMEOUT: 'Look at the page with snapshot, or allow more time with timeout_ms.',
  ABORTED: 'Only the user can resume, in the tabwitness popup.',
  PROTOCOL: 'Fix the request; `commands` lists every command and its arguments.',
  INTERNAL: 'Run `tabwitness doctor`.',
} as const;

export type ErrorCode = keyof typeof DEFAULT_HINTS;
export type Evidence = Record<string, unknown>;

/** The one error class. Anything else that reaches an agent is reported as INTERNAL. */
export class Failure extends Error {
  readonly hint: string;
  readonly evidence?: Evidence;

  constructor(
    readonly code: ErrorCode,
    message: string,
    {hint, evidence}: {hint?: string; evidence?: Evidence} = {},
  ) {
    super(message);
    this.hint = hint ?? DEFAULT_HINTS[code];
    this.evidence = evidence;
  }

  static from(error: unknown): Failure {
    return error instanceof Failure ? error : new Failure('INTERNAL', messageOf(error));
  }

  withEvidence(more: Evidence): Failure {
    return new Failure(this.code, this.message, {hint: this.hint, evidence: {...this.evidence, ...more}});
  }

  toJSON() {
    const {code, message, hint, evidence} = this;
    return {code, message, hint, evidence};
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
