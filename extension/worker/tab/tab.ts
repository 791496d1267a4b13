// One of an agent's tabs: what the debugger has said about it, and the queue of calls for it.
import type {Protocol} from 'devtools-protocol';
import {refusalInAnswer} from '../../../shared/action/answers';
import {hasFailed} from '../../../shared/action/requests';
import {Failure} from '../../../shared/request/failure';
import type {DialogSummary} from '../../../shared/action/report';
import {clip, quote} from '../../../shared/text';
import type {Point} from '../../page/act/aim';
import {abortable, ignore} from '../request/deadline';
import {knownSecrets, noteDocument} from '../secrets/known';
import {readAnswer} from './answers';
import {ConsoleLog} from './console-log';
import {Download} from './downloads';
import {Frames} from './frames';
import type {DebuggerEvent} from './protocol';
import {RequestLog, type LoggedRequest} from './requests';
import {Session} from './session';

/** Things that happen beside the page. Each is told once: by the action that caused it, or as `late`. */
export interface Happenings {
  tabs: number[];
  downloads: Download[];
  /** Until when a window or a download that the page asked for is waited for. */
  awaitedUntil: number;
  fileChooser?: Protocol.Page.FileChooserOpenedEvent & {sessionId?: string};
  drag?: Protocol.Input.DragData;
}

export const noHappenings = (): Happenings => ({tabs: [], downloads: [], awaitedUntil: 0});
const AWAIT_MS = 1000;

export class Tab {
  readonly session: Session;
  readonly frames = new Frames();
  readonly requests = new RequestLog(
    (request) => this.onRequest?.(request),
    (request) => this.hearWrite(request),
  );
  readonly console = new ConsoleLog((contextId, sessionId) => this.originOfContext(contextId, sessionId));
  happenings = noHappenings();
  dialog?: DialogSummary & {origin: string};
  /** Chrome can discard a tab's page and leave the debugger attached to nothing. */
  state: 'open' | 'crashed' | 'discarded' | 'closed' = 'open';
  /** Where the pointer was left, in the document that it was left in. */
  pointer?: Point;
  /** Screenshot pixels to CSS pixels, for `xy:` targets. */
  picture = {scale: 1, x: 0, y: 0, scrolls: false};
  onRequest?: (request: LoggedRequest) => void;
  /** A write has failed or been refused, or a script has thrown. */
  onTrouble?: () => void;
  private readonly listeners = new Set<() => void>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly id: number) {
    this.session = new Session(id, (event, isReplay) => this.hear(event, isReplay));
  }

  get main() {
    return this.frames.main;
  }

  mask = knownSecrets.hide;

  /** The origin of the document that made a request. What a frame asks for says something of its content. */
  originOfRequest({documentUrl, frameId = ''}: LoggedRequest): string {
    if (documentUrl.startsWith('http')) return URL.parse(documentUrl)?.origin ?? '';
    const frame = this.frames.byId.get(frameId);
    return frame ? this.frames.originOf(frame) : '';
  }

  /** Runs after every call that was queued before it. */
  enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(ignore);
    return result;
  }

  /** Why the page cannot answer at present, if it cannot. */
  obstacle(): Failure | undefined {
    if (this.state === 'closed')
      return new Failure('NOT_FOUND', `tab ${this.id} was closed`, {hint: 'Use open, or pick another with tabs.'});
    if (this.state === 'crashed')
      return new Failure('NOT_ACTIONABLE', 'the tab has crashed', {hint: 'Use reload, open or close.'});
    if (this.state === 'discarded')
      return new Failure('NOT_ACTIONABLE', 'Chrome put the tab to sleep', {hint: 'The next call loads it again.'});
    if (!this.dialog) return undefined;
    const {origin, ...dialog} = this.dialog;
    return new Failure('NOT_ACTIONABLE', `a ${dialog.type} dialog is open: ${quote(dialog.message)}`, {
      hint: 'Answer it with dialog.',
      evidence: {dialog, next: 'dismiss'},
    });
  }

  /** Settles with the work, or as soon as an event makes `instead` return or throw something. */
  async race<Result>(work: Promise<Result>, signal: AbortSignal, instead: () => Result | undefined): Promise<Result> {
    const {promise, resolve, reject} = Promise.withResolvers<Result>();
    const check = () => {
      try {
        const result = instead();
        if (result !== undefined) resolve(result);
      } catch (error) {
        reject(error);
      }
    };
    this.listeners.add(check);
    check();
    try {
      return await abortable(Promise.race([promise, work]), signal);
    } finally {
      this.listeners.delete(check);
    }
  }

  /** Waits for `isReady`, at most `ms`. Returns whether it came true. */
  async until(isReady: () => unknown, ms: number, signal: AbortSignal): Promise<boolean> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeUp = new Promise<boolean>((done) => (timer = setTimeout(() => done(false), ms)));
    return this.race(timeUp, signal, () => !!isReady() || undefined).finally(() => clearTimeout(timer));
  }

  notify() {
    for (const listener of this.listeners) listener();
  }

  detached() {
    this.session.lost();
    this.frames.forgetSession();
    this.console.expectReplay();
    this.dialog = undefined;
    this.notify();
  }

  hear(event: DebuggerEvent, isReplay = false) {
    const before = this.main;
    this.frames.hear(event, isReplay);
    this.requests.hear(event);
    this.console.hear(event);
    this.hearAside(event);
    if (this.main !== before) this.startDocument();
    this.notify();
  }

  private hearWrite(request: LoggedRequest) {
    if (hasFailed(request)) this.onTrouble?.();
    if (request.bytes === undefined) return;
    request.reading = readAnswer(this.session, request).then(() => {
      if (refusalInAnswer(request.answer, request.body)) this.onTrouble?.();
    });
  }

  private startDocument() {
    noteDocument(this);
    this.pointer = undefined;
    this.picture = {scale: 1, x: 0, y: 0, scrolls: false};
    if (this.state === 'crashed') this.state = 'open';
  }

  private hearAside({method, params, sessionId}: DebuggerEvent) {
    const {happenings} = this;
    switch (method) {
      case 'Target.attachedToTarget':
        void this.session.adopt(params.sessionId, params.targetInfo.type);
        break;
      case 'Runtime.exceptionThrown':
        this.onTrouble?.();
        break;
      case 'Inspector.targetCrashed':
        if (!sessionId) this.state = 'crashed';
        break;
      case 'Page.javascriptDialogOpening': {
        const origin = this.frames.originOf(this.frames.byId.get(params.frameId) ?? this.main);
        const {type, message, defaultPrompt} = params;
        this.dialog = {type, message: clip(message, 1000), default_text: defaultPrompt || undefined, origin};
        break;
      }
      case 'Page.javascriptDialogClosed':
        this.dialog = undefined;
        break;
      case 'Page.frameRequestedNavigation':
        if (params.disposition !== 'currentTab') happenings.awaitedUntil = performance.now() + AWAIT_MS;
        break;
      case 'Page.windowOpen':
        happenings.awaitedUntil = performance.now() + AWAIT_MS;
        break;
      case 'Page.downloadWillBegin':
        happenings.downloads.push(new Download(params.url, params.suggestedFilename));
        happenings.awaitedUntil = 0;
        break;
      case 'Page.fileChooserOpened':
        happenings.fileChooser = {...params, sessionId};
        break;
      case 'Input.dragIntercepted':
        happenings.drag = params.data;
        break;
      default:
    }
  }

  private originOfContext(contextId: number | undefined, sessionId?: string): string | undefined {
    const [frameId = ''] =
      [...this.frames.pageWorlds].find(([, each]) => each.id === contextId && each.sessionId === sessionId) ?? [];
    const frame = this.frames.byId.get(frameId);
    return frame && this.frames.originOf(frame);
  }
}
