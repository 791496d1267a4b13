// How far a run has come. A step counts as done from just before it is sent, so a crash cannot lead to a second one.
import {createHash} from 'node:crypto';
import {join} from 'node:path';
import type {Args} from '../../shared/commands';
import {Failure} from '../../shared/request/failure';
import type {Values} from '../../shared/flows/flow';
import {placesIn} from '../../shared/flows/template';
import {z} from '../../shared/zod';
import {homeFolder} from '../paths';
import {storedFile} from '../stored-file';
import type {Plan} from './plan';

/** Rows and steps are counted from 0. */
const index = z.int().min(0);
const storedRun = z.object({
  id: z.string().optional(),
  /** The next step to run. */
  row: index,
  step: index,
  /** Of the values used and the commands run, which must not have changed when it is resumed. */
  digest: z.string(),
  tabs: z.record(z.string(), z.number()),
  /** The process that is running it. */
  pid: z.int().positive().optional(),
  /** The rows in which a step was sent, and was not answered as the flow saw. */
  failed: z.array(index).optional(),
  /** The row that it stopped in, or whose step is out, with digests of the rows before it and of those with it. */
  open: z
    .object({row: index, sent: z.boolean(), before: z.string().optional(), through: z.string().optional()})
    .optional(),
  results: z.string().optional(),
});
type StoredRun = z.infer<typeof storedRun>;

const digestOf = (content: unknown) => createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 24);
const refuse = (message: string, hint: string) => new Failure('PROTOCOL', `flow_run: ${message}`, {hint});
const RESTART = 'restart runs it from the start, so take finished rows out first.';

function isAlive(pid?: number): boolean {
  try {
    return !!pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

export class Progress {
  row = 0;
  step = 0;
  /** The browser's id for each of the flow's tabs. */
  tabs: Record<string, number> = {};
  /** Whether anything has been entered. */
  hasStarted = false;
  /** The path of the results file. */
  results?: string;
  private failed = new Set<number>();
  private open?: {row: number; sent: boolean};
  private readonly file;
  /** For each row, the digest of it and all before it. */
  private readonly rowDigests: string[] = [];

  /**
   * A run is its flow and its CSV file or, with none, its values. Were a file's run told by its values too, mending one
   * would send the finished rows again. Secrets stay out of every digest.
   */
  constructor(
    private readonly plan: Plan,
    public id: string,
  ) {
    const {path, csv, given, rows} = plan;
    const file = join(homeFolder(), 'runs', `${digestOf([path, csv ?? this.withoutSecrets(given)])}.json`);
    this.file = storedFile(file, storedRun, 'See in history how far the run came, then delete the file.');
    for (const {values} of rows) this.rowDigests.push(digestOf([this.rowDigests.at(-1), this.withoutSecrets(values)]));
  }

  /** Goes to where an earlier run stopped, if the call asks for that. Throws if it should and does not. */
  takeUp({resume, retry, skip, restart}: Args<'flow_run'>) {
    const earlier = restart ? undefined : this.file.read();
    const goesOn = resume || retry || skip;
    if (!earlier && goesOn) {
      const what = this.plan.csv ? 'file' : 'these values';
      throw refuse(`no stopped run has this flow and ${what}`, 'Give the same ones, or start a new run.');
    }
    if (!earlier) return;

    const where = `${this.plan.csv ? `row ${earlier.row + 1}, ` : ''}step ${earlier.step + 1}`;
    const next = earlier.row < this.plan.rows.length ? `${where} is next` : 'its last step was sent';
    if (isAlive(earlier.pid))
      throw refuse(`it is being run by process ${earlier.pid ?? ''}`, `Wait for that. ${RESTART}`);
    if (!goesOn) {
      const hint = `resume goes on from there, retry does the row that stopped again, and skip leaves it. ${RESTART}`;
      throw refuse(`an earlier run stopped, and ${next}`, hint).withEvidence({stopped_earlier: true});
    }
    if (this.restore(earlier, {retry, skip})) return;
    const hint = `Undo that change, or give retry if you mended the row that stopped. ${RESTART}`;
    throw refuse(`the rows, values or steps before ${where} have changed since it stopped`, hint);
  }

  begin() {
    this.save(process.pid);
  }

  /** Counted from 1. */
  failedRows(): number[] {
    return [...this.failed].map((row) => row + 1).sort((a, b) => a - b);
  }

  /** Moves past the current step. Returns how to take that back, for when it turns out that nothing was sent. */
  advance(hasEffect: boolean): () => void {
    const {row, step, hasStarted, open} = this;
    const undo = () => void Object.assign(this, {row, step, hasStarted, open});
    const isLast = step + 1 >= this.plan.flow.steps.length;
    this.row = isLast ? row + 1 : row;
    this.step = isLast ? 0 : step + 1;
    this.hasStarted ||= hasEffect;
    this.open = hasEffect ? {row, sent: true} : undefined;
    try {
      this.save(process.pid);
    } catch (error) {
      undo();
      throw error;
    }
    return undo;
  }

  /** The step that was out has been answered as the flow saw. */
  confirm() {
    if (!this.open) return;
    this.open = undefined;
    this.save(process.pid);
  }

  /** A check in the row has passed, so what went wrong in it before has been mended. */
  clearFailure() {
    this.failed.delete(this.row);
  }

  stopAt(row: number, sent: boolean) {
    this.open = {row, sent};
  }

  /** Returns whether there is anything to resume. A run that only opened and looked can simply be made again. */
  end(isComplete: boolean): boolean {
    const isResumable = !isComplete && this.hasStarted;
    if (isResumable) this.save();
    else this.file.remove();
    return isResumable;
  }

  /** Returns whether what was done before the new place is still what the files say. */
  private restore(earlier: StoredRun, {retry, skip}: {retry: boolean; skip: boolean}): boolean {
    const {id = this.id, row, step, tabs, results, failed} = earlier;
    Object.assign(this, {id, row, step, tabs, results, hasStarted: true, failed: new Set(failed)});
    const isUnchanged = earlier.digest === this.digest();
    const stoppedRow = earlier.open?.row ?? (step ? row : undefined);
    if (stoppedRow === undefined) return isUnchanged;

    if (retry) this.failed.delete(stoppedRow);
    else if (skip || earlier.open?.sent) this.failed.add(stoppedRow);
    if (!retry && !skip) return isUnchanged;
    this.row = retry ? stoppedRow : stoppedRow + 1;
    this.step = 0;
    if (!earlier.open) return isUnchanged;
    return this.rowDigests[this.row - 1] === (retry ? earlier.open.before : earlier.open.through);
  }

  private digest(): string {
    const {row, step, plan} = this;
    const done = plan.flow.steps.slice(0, step);
    const used = placesIn(JSON.stringify(done));
    // A cell that no step has used yet may be mended: a wrong one is a common reason for stopping.
    const typed = this.withoutSecrets(plan.rows[row]?.values).filter(([name]) => used.has(name));
    return digestOf([this.rowDigests[row - 1], done.map(({command}) => command), typed]);
  }

  private withoutSecrets(values: Values = new Map()) {
    return [...values].filter(([name]) => !this.plan.flow.parameters[name]?.secret).sort();
  }

  private save(pid?: number) {
    const {id, row, step, tabs, results, open, rowDigests} = this;
    const withDigests = open && {...open, before: rowDigests[open.row - 1], through: rowDigests[open.row]};
    this.file.write({
      id,
      row,
      step,
      digest: this.digest(),
      tabs,
      pid,
      failed: [...this.failed],
      open: withDigests,
      results,
    });
  }
}
