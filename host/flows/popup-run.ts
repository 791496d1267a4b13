// A run that the user starts in the popup. It happens in the native host, as an agent of its own, under consent.
import {COMMANDS, type Args} from '../../shared/commands';
import {POPUP_AGENT, type PickedFile, type PopupRun, type RunOrder, type WayOn} from '../../shared/flows/orders';
import {Failure} from '../../shared/request/failure';
import {clip} from '../../shared/text';
import type {LocalContext} from '../local-context';
import {planRun, type Plan} from './plan';
import {Run} from './run';

const LABEL_CHARS = 80;

export class UserRun {
  private state: PopupRun['state'] = 'refused';
  private failure?: Failure;
  private ignore: string[] = [];
  private current?: {plan: Plan; run: Run};
  private readonly context: Pick<LocalContext, 'toBrowser' | 'stopBy'>;

  constructor(
    private readonly order: RunOrder,
    toBrowser: (agent: string, ...call: Parameters<LocalContext['toBrowser']>) => ReturnType<LocalContext['toBrowser']>,
  ) {
    this.context = {toBrowser: (...call) => toBrowser(POPUP_AGENT, ...call)};
  }

  get isRunning() {
    return this.state === 'running' || this.state === 'pausing';
  }

  /** A mended file keeps the first one's name, by which the run is known. Under another, its rows would be sent again. */
  start(way?: WayOn, mended?: PickedFile) {
    const {flow, values, csv} = this.order;
    if (csv && mended) csv.base64 = mended.base64;
    if (way === 'ignore') this.ignore = (this.failure?.evidence?.unused_columns ?? []) as string[];
    const given = {flow, values, csv: csv?.name, ignore: this.ignore, ...(way && way !== 'ignore' && {[way]: true})};
    const args: Args<'flow_run'> = COMMANDS.flow_run.args.parse(given);
    this.context.stopBy = undefined;
    try {
      const plan = planRun(args, {csvContent: csv && Buffer.from(csv.base64, 'base64')});
      const run = new Run(plan, args, this.context);
      run.results.takeOver(this.current?.run.results.rows ?? []);
      this.current = {plan, run};
      this.state = 'running';
      this.failure = undefined;
      void this.follow(run);
    } catch (error) {
      this.state = 'refused';
      this.failure = Failure.from(error);
    }
  }

  pause() {
    if (this.state !== 'running') return;
    this.state = 'pausing';
    this.context.stopBy = 0;
  }

  describe(): PopupRun {
    const {order, state, failure, current} = this;
    const {columns = [], flow, rows = []} = current?.plan ?? {};
    const shown = columns.find((name) => !flow?.parameters[name]?.secret) ?? '';
    const labelOf = (index: number) => clip(rows[index]?.values.get(shown) ?? '', LABEL_CHARS);
    return {
      flow: order.flow,
      file: order.csv?.name,
      state,
      problem: state === 'paused' ? undefined : failure?.message.replace(/^flow_run: /, ''),
      waysOn: this.waysOn(),
      rows: current?.run.results.rows.map((row, index) => ({...row, label: labelOf(index)})) ?? [],
    };
  }

  results(): string {
    return this.current?.run.results.text() ?? '';
  }

  private async follow(run: Run) {
    try {
      await run.toEnd();
      this.state = 'done';
    } catch (error) {
      this.failure = Failure.from(error);
      this.state = this.failure.evidence?.rows_done === undefined ? 'stopped' : 'paused';
    }
  }

  private waysOn(): WayOn[] {
    const {unused_columns, stopped_earlier} = this.failure?.evidence ?? {};
    if (this.isRunning || this.state === 'done') return [];
    if (this.state === 'paused') return ['resume'];
    if (unused_columns) return ['ignore'];
    const forRow: WayOn[] = this.order.csv ? ['retry', 'skip', 'resume'] : ['retry', 'resume'];
    if (stopped_earlier) return [...forRow, 'restart'];
    if (this.current?.run.progress.hasStarted) return forRow;
    return this.state === 'stopped' ? ['restart'] : [];
  }
}
