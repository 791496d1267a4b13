// The debugger's hold on one tab: attaching, sending with a deadline, and getting back after a detach.
import type {Emulated} from '../../../shared/browser/devices';
import {PROMPT_BINDING} from '../../../shared/browser/prompts';
import {Failure, messageOf} from '../../../shared/request/failure';
import hooks from '../../page/hooks/main.ts?source';
import {abortable, ignore} from '../request/deadline';
import {emulateInFrame, emulateScreen} from './emulation';
import {clearForeignFrames, isForeignFrameError} from './foreign-frames';
import type {DebuggerEvent, Method, Params, Returned} from './protocol';
import {explainRefusal} from './refusals';

export interface SendOptions {
  sessionId?: string;
  signal?: AbortSignal;
}

const HOUSEKEEPING_MS = 10_000;
const DURABLE_ANSWERS = {maxTotalBufferSize: 5_000_000, maxResourceBufferSize: 500_000};
const ATTACH_TRIES = 4;
const FILM = {format: 'jpeg', quality: 0, maxWidth: 2, maxHeight: 2, everyNthFrame: 1e6} as const;
/** Chrome says these before it hands a command to the page, so the command may be sent again. */
const wasNeverSent = (error: unknown) => /not attached/.test(messageOf(error)) || isForeignFrameError(error);

export class Session {
  /** It ends with each detach, and is put back when the agent returns. */
  emulated?: Emulated;
  private attaching?: Promise<void>;

  /** `hear` also gets the frames that were there before attaching, as if they had just loaded. */
  constructor(
    private readonly tabId: number,
    private readonly hear: (event: DebuggerEvent, isReplay: boolean) => void,
  ) {}

  get isAttached() {
    return !!this.attaching;
  }

  attach(): Promise<void> {
    const attaching = (this.attaching ??= this.open());
    attaching.catch(() => this.attaching === attaching && this.lost());
    return attaching;
  }

  lost() {
    this.attaching = undefined;
  }

  async detach() {
    this.lost();
    await chrome.debugger.detach({tabId: this.tabId}).catch(ignore);
  }

  async send<Name extends Method>(
    method: Name,
    params?: Params<Name>,
    options: SendOptions = {},
  ): Promise<Returned<Name>> {
    const {sessionId, signal = AbortSignal.timeout(HOUSEKEEPING_MS)} = options;
    signal.throwIfAborted();
    for (let tries = 1; ; tries++) {
      const attaching = this.attach();
      await abortable(attaching, signal);
      try {
        return await abortable(this.post(method, params, sessionId), signal);
      } catch (error) {
        if (!wasNeverSent(error)) throw (await explainRefusal(this.tabId, error, method)) ?? error;
        if (this.attaching === attaching) this.lost();
        if (isForeignFrameError(error)) await clearForeignFrames(this.tabId, tries >= ATTACH_TRIES);
        else if (tries >= ATTACH_TRIES) throw error;
      }
    }
  }

  /** Readies a cross-site frame or a worker, which waits for this before it runs. */
  async adopt(sessionId: string, type: string) {
    const ready = type === 'iframe' ? this.prepare(sessionId) : this.post('Network.enable', {}, sessionId);
    await Promise.allSettled([ready, this.post('Runtime.runIfWaitingForDebugger', undefined, sessionId)]);
  }

  /** `frameSessions` are those of the tab's cross-site frames. */
  async emulate(emulated: Emulated, frameSessions: Iterable<string> = []) {
    this.emulated = emulated;
    await Promise.all([
      emulateScreen(this.postTo(), emulated),
      emulateInFrame(this.postTo(), emulated),
      ...[...frameSessions].map((sessionId) => this.emulateIn(sessionId)),
    ]);
  }

  /** A hidden tab draws about once a second unless something films it. One on show would only be drawn twice. */
  async filmIfHidden() {
    try {
      const {active, windowId} = await chrome.tabs.get(this.tabId);
      const isOnShow = active && (await chrome.windows.get(windowId)).focused;
      await (isOnShow ? this.post('Page.stopScreencast') : this.post('Page.startScreencast', FILM));
    } catch {
      // The tab has gone, or enterprise policy forbids filming.
    }
  }

  private post<Name extends Method>(method: Name, params?: Params<Name>, sessionId?: string) {
    const target = {tabId: this.tabId, sessionId};
    return chrome.debugger.sendCommand(target, method, params as Record<string, unknown>) as Promise<Returned<Name>>;
  }

  private postTo(sessionId?: string) {
    return <Name extends Method>(method: Name, params?: Params<Name>) => this.post(method, params, sessionId);
  }

  /** Frames that share a process share a locale and a time zone, which only the first of them can set. */
  private emulateIn(sessionId: string) {
    return this.emulated && emulateInFrame(this.postTo(sessionId), this.emulated).catch(ignore);
  }

  private async open() {
    for (let tries = 1; ; tries++) {
      try {
        await chrome.debugger.attach({tabId: this.tabId}, '1.3').catch(async (error: unknown) => {
          if (!/already attached/.test(messageOf(error))) throw error;
          // It is ours, left by a worker that was stopped. Starting over replays the state of the page.
          await chrome.debugger.detach({tabId: this.tabId});
          await chrome.debugger.attach({tabId: this.tabId}, '1.3');
        });
        // A tab in the background would otherwise have slow timers and no focus.
        const focusing = this.post('Emulation.setFocusEmulationEnabled', {enabled: true});
        const emulating = this.emulated && this.emulate(this.emulated).catch(ignore);
        await Promise.all([this.prepare(), focusing, emulating, this.filmIfHidden()]);
        return;
      } catch (error) {
        const mayPass = wasNeverSent(error) || /Detached while/.test(messageOf(error));
        if (!mayPass) {
          const unexplained = new Failure('NOT_ACTIONABLE', `the tab cannot be controlled: ${messageOf(error)}`, {
            hint: 'Use open with new_tab.',
          });
          throw (await explainRefusal(this.tabId, error)) ?? unexplained;
        }
        await clearForeignFrames(this.tabId, tries >= ATTACH_TRIES);
      }
    }
  }

  private async prepare(sessionId?: string) {
    const filter = [{type: 'iframe'}, {type: 'worker'}];
    const replay = ({frame, childFrames = []}: Returned<'Page.getFrameTree'>['frameTree']) => {
      this.hear({method: 'Page.frameNavigated', params: {frame, type: 'Navigation'}, sessionId}, true);
      childFrames.forEach(replay);
    };
    await Promise.all([
      this.post('Page.enable', {}, sessionId),
      this.post('Page.getFrameTree', undefined, sessionId).then(({frameTree}) => replay(frameTree)),
      this.post('Runtime.enable', undefined, sessionId),
      this.post('Network.enable', {maxPostDataSize: 65_536, maxTotalBufferSize: 20_000_000}, sessionId),
      // A page may leave as soon as it has read an answer that refuses it. Older Chromes lose the answer with the page.
      this.post('Network.configureDurableMessages', DURABLE_ANSWERS, sessionId).catch(ignore),
      this.post('Runtime.addBinding', {name: PROMPT_BINDING}, sessionId),
      sessionId && this.emulateIn(sessionId),
      this.post('Page.addScriptToEvaluateOnNewDocument', {source: hooks, runImmediately: true}, sessionId),
      this.post(
        'Target.setAutoAttach',
        {autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter},
        sessionId,
      ),
    ]);
  }
}
