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

const mark = z.object({
  /** The next step to run, both counted from 0. */
  row: z.int().min(0),
  step: z.int().min(0),
  /** Of the values used and the commands run, which must not have changed when it is resumed. */
  digest: z.string(),
  tabs: z.record(z.string(), z.number()),
  /** The process that is running it. */
  pid: z.int().positive().optional(),
});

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
  private readonly file;
  /** For each row, the digest of it and all before it. */
  private readonly rowDigests: string[] = [];
  private hasStarted = false;

  /**
   * A run is its flow and its CSV file or, with none, its values. Were a file's run told by its values too, mending one
   * would send the finished rows again. Secrets stay out of every digest.
   */
  constructor(private readonly plan: Plan) {
    const {path, csv, given, rows} = plan;
    const file = join(homeFolder(), 'runs', `${digestOf([path, csv ?? this.open(given)])}.json`);
    this.file = storedFile(file, mark, 'See in history how far the run came, then delete the file.');
    for (const {values} of rows) this.rowDigests.push(digestOf([this.rowDigests.at(-1), this.open(values)]));
  }

  begin({resume, restart}: Args<'flow_run'>) {
    const earlier = this.file.read();
    if (earlier && !restart) {
      const where = `${this.plan.csv ? `row ${earlier.row + 1}, ` : ''}step ${earlier.step + 1}`;
      if (isAlive(earlier.pid))
        throw refuse(`it is being run by process ${earlier.pid ?? ''}`, `Wait for that. ${RESTART}`);
      if (!resume)
        throw refuse(`an earlier run stopped, and ${where} is next`, `resume goes on from there. ${RESTART}`);
      Object.assign(this, {row: earlier.row, step: earlier.step, tabs: earlier.tabs, hasStarted: true});
      if (earlier.digest !== this.digest())
        throw refuse(
          `the rows, values or steps before ${where} have changed since it stopped`,
          `Undo that change. ${RESTART}`,
        );
    } else if (resume)
      throw refuse(
        `no stopped run has this flow and ${this.plan.csv ? 'file' : 'these values'}`,
        'Give the same ones, or leave out resume.',
      );
    this.save(process.pid);
  }

  /** Moves past the current step. Returns how to take that back, for when it turns out that nothing was sent. */
  advance(hasEffect: boolean): () => void {
    const {row, step, hasStarted} = this;
    const isLast = step + 1 >= this.plan.flow.steps.length;
    const undo = () => void Object.assign(this, {row, step, hasStarted});
    Object.assign(this, {
      row: isLast ? row + 1 : row,
      step: isLast ? 0 : step + 1,
      hasStarted: hasStarted || hasEffect,
    });
    try {
      this.save(process.pid);
    } catch (error) {
      undo();
      throw error;
    }
    return undo;
  }

  /** Returns whether there is anything to resume. A run that only opened and looked can simply be made again. */
  end(isComplete: boolean): boolean {
    const isResumable = !isComplete && this.hasStarted;
    if (isResumable) this.save();
    else this.file.remove();
    return isResumable;
  }

  private digest(): string {
    const {row, step, plan} = this;
    const done = plan.flow.steps.slice(0, step);
    const used = placesIn(JSON.stringify(done));
    // A cell that no step has used yet may be mended: a wrong one is a common reason for stopping.
    const typed = this.open(plan.rows[row]?.values).filter(([name]) => used.has(name));
    return digestOf([this.rowDigests[row - 1], done.map(({command}) => command), typed]);
  }

  private open(values: Values = new Map()) {
    return [...values].filter(([name]) => !this.plan.flow.parameters[name]?.secret).sort();
  }

  private save(pid?: number) {
    const {row, step, tabs} = this;
    this.file.write({row, step, digest: this.digest(), tabs, pid});
  }
}
