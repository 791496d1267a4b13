export interface SavedFlow {
  path: string;
  steps: number;
  parameters: string[];
  /** What the stretch held that the flow does not, and why. */
  left_out?: string[];
}

/** A run that went to the end. The counts are of this call, so they leave out what was done before a resume. */
export interface FlowRun {
  path: string;
  rows: number;
  steps: number;
  sent: boolean;
  next: 'proceed';
  unused_columns?: string[];
}
