import {resolve} from 'node:path';
import type {SentRunMark} from '../../shared/flows/run-mark';
import {freshAgentName} from '../../shared/request/agent-names';
import type {Envelope} from '../../shared/request/envelope';
import {Failure, messageOf} from '../../shared/request/failure';
import {LOCAL_COMMANDS} from '../../shared/ledger/local-commands';
import {DEFAULT_TIMEOUT_MS, LIMITS} from '../../shared/limits';
import {answer, refusal} from '../../shared/request/reply';
import {lostReport} from '../../shared/action/verdict';
import type {LocalContext} from '../local-context';
import {withLinesRead} from './cli/steps';
import {Connection, type BrowserChoice} from './connection';
import {versionMismatch} from './hosts';
import type {Link} from './link';
import {stopEverywhere} from './stop';
import {TABLE} from './table';

export interface SessionOptions extends BrowserChoice {
  /** The name that the user sees. Calls under one name share tabs and refs. Default: a fresh one. */
  agent?: string;
}

/** What differs between the four ways in. */
interface WayIn {
  /** Refuses a bad request at once. Without it the extension does, and zod need not be loaded. */
  check?: (command: string, args: Args) => unknown;
  /** An isolated browser stays for the agent's next process. */
  keepsBrowser?: boolean;
  /** The agent may have no shell, so a request must not become a way to read any file. */
  isConfined?: boolean;
}

interface Sending {
  signal?: AbortSignal;
  /** A link other than the session's own. */
  over?: Link;
  secrets?: string[];
  run?: SentRunMark;
}

export type CallOptions = Pick<LocalContext, 'signal' | 'onProgress' | 'stopBy'>;
type Args = Record<string, unknown>;
type UncheckedStep = {command?: unknown; args?: Args} | null;

export const TOO_LONG_HINT = 'Send less in one request. Files go by path, with upload.';

const definitionOf = (command: string) => TABLE.find(({name}) => name === command);
const parse = async (command: string, args: unknown) =>
  (await import('../../shared/request/parse')).parseRequest(command, args);

function checkedName(given: string): string {
  const name = given.trim().normalize('NFC');
  if (name && name.length <= LIMITS.agentNameChars && !/[\p{C}\p{Zl}\p{Zp}]/u.test(name)) return name;
  throw new Failure('PROTOCOL', `an agent's name is 1 to ${LIMITS.agentNameChars} printable characters`, {
    hint: 'Give another, such as --agent research.',
  });
}

const cancellation = () => new Failure('ABORTED', 'the agent cancelled the call', {hint: 'Nothing was sent.'});

/** A browser that is starting goes on doing so, for the next call. */
function unlessCancelled(link: Promise<Link>, signal?: AbortSignal): Promise<Link> {
  return new Promise((resolve, reject) => {
    const cancel = () => reject(cancellation());
    signal?.addEventListener('abort', cancel);
    void link.then(resolve, reject).finally(() => signal?.removeEventListener('abort', cancel));
  });
}

function checkSize(args: Args) {
  if (Buffer.byteLength(JSON.stringify(args)) <= LIMITS.lineBytes) return;
  throw new Failure('PROTOCOL', 'the request is over the limit of 16 MiB', {hint: TOO_LONG_HINT});
}

/** Paths mean what they mean in the agent's folder, not in the browser's. `args` has not been checked yet. */
function withAbsolutePaths(command: unknown, args?: Args): Args | undefined {
  const {files, steps} = args ?? {};
  if (command === 'upload' && Array.isArray(files))
    return {...args, files: files.map((file: unknown) => (file && typeof file === 'string' ? resolve(file) : file))};
  if (command !== 'batch' || !Array.isArray(steps)) return args;
  const resolved = (steps as UncheckedStep[]).map((step) =>
    step?.args ? {...step, args: withAbsolutePaths(step.command, step.args)} : step,
  );
  return {...args, steps: resolved};
}

/** Whether the request, or one of its steps, writes records to a file that the agent names. */
function namesFile(command: unknown, args?: Args): boolean {
  if (command === 'extract') return typeof args?.file === 'string';
  if (command !== 'batch' || !Array.isArray(args?.steps)) return false;
  return (args.steps as UncheckedStep[]).some((step) => step?.command === 'extract' && namesFile('extract', step.args));
}

/** An agent's way to the browser. */
export class Session {
  readonly agent: string;
  private readonly connection: Connection;
  /** By `tab`: the calls still running, and whether one of them is answered in this process. */
  private readonly lanes = new Map<unknown, {done: Promise<unknown>; hasLocal: boolean}>();

  constructor(
    private readonly options: SessionOptions,
    private readonly wayIn: WayIn = {},
  ) {
    this.agent = checkedName(options.agent ?? freshAgentName());
    this.connection = new Connection(options, wayIn.keepsBrowser ? this.agent : undefined);
  }

  /** Always answers with an envelope. A call that was cut off is never sent again. */
  call(command: string, given: Args = {}, options: CallOptions = {}): Promise<Envelope> {
    if (command === 'stop') return this.stop(given).catch((error: unknown) => refusal(command, error));
    let args: Args;
    try {
      args = command === 'batch' ? withLinesRead(given) : given;
    } catch (error) {
      return Promise.resolve(refusal(command, Failure.from(error).withEvidence({sent: false})));
    }
    const isLocal = command === 'commands' || LOCAL_COMMANDS.has(command) || namesFile(command, args);
    const run = () => (isLocal ? this.answerHere(command, args, options) : this.send(command, args, options));

    // The extension keeps a tab's calls in order, but it does not see those that are answered here.
    const {tab} = args;
    const earlier = this.lanes.get(tab);
    const hasLocal = isLocal || !!earlier?.hasLocal;
    const reply = earlier && hasLocal ? earlier.done.then(run) : run();
    const done: Promise<unknown> = Promise.all([reply, earlier?.done]).then(
      () => this.lanes.get(tab)?.done === done && this.lanes.delete(tab),
    );
    this.lanes.set(tab, {done, hasLocal});
    return reply;
  }

  close() {
    return this.connection.close();
  }

  private async answerHere(command: string, args: Args, options: CallOptions): Promise<Envelope> {
    const started = performance.now();
    let evidence = definitionOf(command)?.acts ? {sent: false} : undefined;
    try {
      const request = await parse(command, args);
      if (request.command === 'commands') {
        const {describeCommands} = await import('../../shared/commands/describe');
        return answer(command, describeCommands(request.args.name), started);
      }
      if (request.command === 'extract' || request.command === 'batch') {
        const {withNamedFiles} = await import('./files');
        return await withNamedFiles(request, () => this.send(command, args, options));
      }
      const {answerLocally} = await import('./local-commands');
      const toBrowser: LocalContext['toBrowser'] = (name, given, secrets, run) => {
        // This is a run's closing record, which a cancelled run needs too.
        if (name === 'flow_run') return this.send(name, given as Args, {secrets, run});
        if (definitionOf(name)?.acts) evidence &&= {sent: true};
        return this.send(name, given as Args, {signal: options.signal, secrets, run});
      };
      const hasBrowser = () => this.connection.hasBrowser();
      const context = {...options, agent: this.agent, toBrowser, hasBrowser, isConfined: this.wayIn.isConfined};
      return await answerLocally(request, context);
    } catch (error) {
      const failure = Failure.from(error);
      return refusal(command, evidence ? failure.withEvidence({...evidence, ...failure.evidence}) : failure, started);
    }
  }

  private async send(command: string, args: Args, {signal, over, secrets, run}: Sending = {}): Promise<Envelope> {
    const started = performance.now();
    const definition = definitionOf(command);
    const refuse = (error: unknown, evidence: object) =>
      refusal(command, definition?.acts ? Failure.from(error).withEvidence({...evidence}) : error, started);

    let link: Link;
    try {
      this.wayIn.check?.(command, args);
      checkSize(args);
      const beforeWaiting = this.wayIn.check ? undefined : () => parse(command, args);
      link = over ?? (await unlessCancelled(this.connection.link(beforeWaiting), signal));
      const mismatch = command !== 'stop' && versionMismatch(link.greeting);
      if (mismatch) throw mismatch;
      if (signal?.aborted) throw cancellation();
    } catch (error) {
      // A mistake in the request is the first thing to mend, browser or no browser.
      const cause = await parse(command, args).then(
        () => error,
        (mistake: unknown) => mistake,
      );
      return refuse(cause, {sent: false});
    }

    const dueMs = Math.min(DEFAULT_TIMEOUT_MS, Number(args.timeout_ms) || Infinity);
    try {
      const stays = !this.wayIn.keepsBrowser;
      const request = {agent: this.agent, command, args: withAbsolutePaths(command, args) ?? {}, secrets, run, stays};
      const reply = await link.call(request, dueMs, signal);
      // The extension's refusal of a request that it could not parse says nothing of sending.
      if (reply.ok || reply.error.code !== 'PROTOCOL' || reply.error.evidence || !definition?.acts) return reply;
      return {...reply, error: {...reply.error, evidence: {sent: false}}};
    } catch (error) {
      const mayHaveActed = definition?.acts || command === 'eval' || (command === 'extract' && !!args.next);
      const report = lostReport();
      return refuse(new Failure('INTERNAL', messageOf(error), {hint: mayHaveActed ? report.hint : undefined}), report);
    }
  }

  /** With no profile named, every one stops: this is no moment to ask which. */
  private async stop(args: Args): Promise<Envelope> {
    const isChosen = this.options.isolated || this.options.profile !== undefined;
    const reply = isChosen ? undefined : await stopEverywhere((link) => this.send('stop', args, {over: link}));
    return reply ?? this.send('stop', args);
  }
}
