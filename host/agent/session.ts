import {randomBytes} from 'node:crypto';
import {existsSync, readdirSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {COMMANDS, isCommand, type Request} from '../../shared/commands';
import type {Envelope} from '../../shared/envelope';
import {Failure} from '../../shared/failure';
import {refusal} from '../../shared/reply';
import {parseRequest} from '../../shared/request';
import {lostReport} from '../../shared/verdict';
import {startIsolated, type IsolatedBrowser} from '../launch/isolated';
import {homeFolder} from '../paths';
import {Link} from './link';

export interface SessionOptions {
  agent?: string;
  isolated?: boolean;
  headed?: boolean;
}

const CONNECT_MS = {isolated: 15_000, personal: 2000};

/** Paths mean what they mean in the agent's folder, not in the browser's. */
function withAbsolutePaths(request: Request): object {
  if (request.command === 'upload') return {...request.args, files: request.args.files.map((file) => resolve(file))};
  if (request.command !== 'batch') return request.args;
  const steps = request.args.steps.map(({command, args}) => ({
    command,
    args: withAbsolutePaths(parseRequest(command, args)),
  }));
  return {...request.args, steps};
}

/** An agent's way to the browser. It connects when first needed, and again after a loss. */
export class Session {
  private readonly agent: string;
  private browser?: Promise<IsolatedBrowser>;
  private link?: Link;
  private connecting?: Promise<Link>;

  constructor(private readonly options: SessionOptions) {
    this.agent = options.agent ?? `agent-${randomBytes(2).toString('hex')}`;
  }

  /** Always answers with an envelope. A call that was cut off is never sent again. */
  async call(command: string, args?: unknown, signal?: AbortSignal): Promise<Envelope> {
    const started = performance.now();
    const acts = isCommand(command) && COMMANDS[command].acts;
    let evidence: object = {sent: false};
    try {
      const request = parseRequest(command, args);
      const link = await this.connect();
      evidence = lostReport();
      return await link.call({agent: this.agent, command, args: withAbsolutePaths(request)}, signal);
    } catch (error) {
      const failure = Failure.from(error);
      return refusal(command, acts ? failure.withEvidence({...evidence}) : failure, started);
    }
  }

  async close() {
    this.link?.close();
    await (await this.browser?.catch(() => undefined))?.close();
  }

  private async connect(): Promise<Link> {
    if (this.link?.isOpen && !this.connecting) return this.link;
    this.connecting ??= this.findHost().finally(() => (this.connecting = undefined));
    return (this.link = await this.connecting);
  }

  private async sockets(): Promise<string[]> {
    if (this.options.isolated) return [(await (this.browser ??= startIsolated(this.options))).socket];
    const folder = join(homeFolder(), 'sockets');
    return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  }

  private async findHost(): Promise<Link> {
    await this.sockets();
    const deadline = performance.now() + CONNECT_MS[this.options.isolated ? 'isolated' : 'personal'];
    while (performance.now() < deadline) {
      for (const path of await this.sockets()) {
        const link = await Link.open(path).catch(() => undefined);
        if (link) return link;
      }
      await sleep(20);
    }
    throw new Failure('INTERNAL', 'no browser is connected');
  }
}
