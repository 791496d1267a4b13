// The tab's documents, and the script contexts in them.
import type {Protocol} from 'devtools-protocol';
import type {DebuggerEvent} from './protocol';

export interface Context {
  id: number;
  uniqueId: string;
  sessionId?: string;
  origin: string;
  /** Settles once the observer is in it, and knows the handlers that came before the hooks. */
  ready?: Promise<unknown>;
}

/** One document. A navigation ends it and makes another. */
export class Frame {
  alive = true;
  /** The parser has finished. */
  parsed: boolean;
  /** The handle of the element that holds each child frame. */
  readonly owners = new Map<string, number>();
  /** A call that was given up on and is still unanswered. */
  stuck?: Promise<unknown>;
  /** The observer is on its way in. */
  injecting?: Promise<unknown>;
  readonly bornAt = performance.now();
  /** A link or a form brought it. */
  byGesture = false;
  isPdf = false;

  constructor(
    readonly id: string,
    readonly parentId: string | undefined,
    readonly loaderId: string,
    public url: string,
    /** It shows Chrome's error page. */
    readonly failed: boolean,
    /** It loaded before the debugger came, so the hooks missed its start. */
    readonly predatesHooks: boolean,
  ) {
    this.parsed = predatesHooks;
  }
}

const REQUEST_LAPSES_MS = 400;
/** How long a page from the back/forward cache gets to run its handlers, which it does before it is announced. */
const RESTORING_MS = 3000;

interface Navigation {
  url: string;
  until: number;
  loaderId?: string;
  isThroughHistory?: boolean;
}

export class Frames {
  main = new Frame('', undefined, '', 'about:blank', false, true);
  readonly byId = new Map<string, Frame>();
  readonly pageWorlds = new Map<string, Context>();
  readonly ownWorlds = new Map<string, Context>();
  /** A request may come to nothing without another word, so it lapses unless the navigation starts. */
  private readonly navigations = new Map<string, Navigation>();
  private lastGesture?: string;

  /** Where the frame is going, if it is on its way somewhere. */
  destinationOf(frameId: string): string | undefined {
    const navigation = this.navigations.get(frameId);
    return navigation && navigation.until > performance.now() ? navigation.url : undefined;
  }

  expectNavigation(frameId: string, url: string) {
    if (this.navigations.get(frameId)?.until === Infinity) return;
    this.navigations.set(frameId, {url, until: performance.now() + REQUEST_LAPSES_MS});
  }

  parentOf = (frame: Frame) => this.byId.get(frame.parentId ?? '');
  childrenOf = (parent: Frame) => [...this.byId.values()].filter(({parentId}) => parentId === parent.id);

  /** A blank, srcdoc or data: document belongs to whoever made it. */
  originOf(frame: Frame): string {
    const own = [URL.parse(frame.url)?.origin, this.pageWorlds.get(frame.id)?.origin].find((origin) =>
      origin?.startsWith('http'),
    );
    const parent = this.parentOf(frame);
    const isMade = /^(about|data|blob):|^$/.test(frame.url);
    return own ?? (parent && isMade ? this.originOf(parent) : (/^[^?#]{0,60}/.exec(frame.url)?.[0] ?? ''));
  }

  forgetSession() {
    this.pageWorlds.clear();
    this.ownWorlds.clear();
    this.navigations.clear();
  }

  hear({method, params, sessionId}: DebuggerEvent, isReplay: boolean) {
    switch (method) {
      case 'Page.frameAttached':
        if (!this.byId.has(params.frameId))
          this.byId.set(
            params.frameId,
            new Frame(params.frameId, params.parentFrameId, '', 'about:blank', false, true),
          );
        break;
      case 'Page.frameNavigated':
        this.commit(params.frame, isReplay, params.type === 'BackForwardCacheRestore');
        break;
      case 'Page.frameDetached':
        if (params.reason === 'remove') this.end(this.byId.get(params.frameId));
        break;
      case 'Page.domContentEventFired':
        if (!sessionId) this.main.parsed = true;
        break;
      case 'Page.navigatedWithinDocument': {
        const frame = this.byId.get(params.frameId);
        if (frame) frame.url = params.url;
        if (!this.navigations.get(params.frameId)?.loaderId) this.navigations.delete(params.frameId);
        break;
      }
      case 'Page.frameRequestedNavigation':
        if (params.disposition === 'currentTab') this.expectNavigation(params.frameId, params.url);
        if (/anchor|form/.test(params.reason)) this.lastGesture = params.frameId;
        break;
      case 'Page.frameStartedNavigating':
        if (/samedocument/i.test(params.navigationType)) break;
        this.navigations.set(params.frameId, {
          url: params.url,
          until: Infinity,
          loaderId: params.loaderId,
          isThroughHistory: params.navigationType === 'historyDifferentDocument',
        });
        break;
      case 'Page.frameStoppedLoading':
        this.stopLoading(params.frameId);
        break;
      case 'Page.javascriptDialogClosed':
        if (!params.result) this.navigations.delete(this.main.id);
        break;
      case 'Network.loadingFailed':
        // Any other failure goes on to commit an error page.
        if (!params.canceled) break;
        for (const [id, {loaderId}] of this.navigations) if (loaderId === params.requestId) this.navigations.delete(id);
        break;
      case 'Runtime.executionContextCreated':
        this.addContext(params.context, sessionId);
        break;
      case 'Runtime.executionContextDestroyed':
        this.dropContexts(({uniqueId}) => uniqueId === params.executionContextUniqueId);
        break;
      case 'Runtime.executionContextsCleared':
        this.dropContexts((context) => context.sessionId === sessionId);
        break;
      case 'Target.detachedFromTarget':
        this.dropContexts((context) => context.sessionId === params.sessionId);
        break;
      default:
    }
  }

  private stopLoading(frameId: string) {
    // A page whose loading was stopped says no more than this.
    if (frameId === this.main.id) this.main.parsed = true;
    const navigation = this.navigations.get(frameId);
    if (navigation?.isThroughHistory) navigation.until = performance.now() + RESTORING_MS;
    else if (navigation?.loaderId) this.navigations.delete(frameId);
  }

  private commit(
    {id, parentId, loaderId, url, urlFragment = '', unreachableUrl, mimeType}: Protocol.Page.Frame,
    isReplay: boolean,
    isRestored: boolean,
  ) {
    const known = this.byId.get(id);
    const address = unreachableUrl ?? url + urlFragment;
    if (isReplay && known?.loaderId === loaderId) {
      known.url = address;
      return;
    }
    this.end(parentId ? known : this.main);
    const frame = new Frame(id, parentId, loaderId, address, !!unreachableUrl, isReplay || isRestored);
    frame.isPdf = mimeType === 'application/pdf';
    // The debugger is told nothing more of a PDF's loading.
    frame.parsed ||= frame.isPdf;
    frame.byGesture = this.lastGesture === id;
    if (frame.byGesture) this.lastGesture = undefined;
    this.byId.set(id, frame);
    if (!parentId) this.main = frame;
  }

  private end(frame?: Frame) {
    if (!frame) return;
    frame.alive = false;
    this.byId.delete(frame.id);
    this.navigations.delete(frame.id);
    for (const child of this.childrenOf(frame)) this.end(child);
  }

  private addContext(
    {id, uniqueId, origin, auxData}: Protocol.Runtime.ExecutionContextDescription,
    sessionId?: string,
  ) {
    const {frameId, isDefault} = (auxData ?? {}) as {frameId?: string; isDefault?: boolean};
    const worlds = isDefault ? this.pageWorlds : origin === location.origin ? this.ownWorlds : undefined;
    if (frameId) worlds?.set(frameId, {id, uniqueId, sessionId, origin});
  }

  private dropContexts(isGone: (context: Context) => boolean) {
    for (const worlds of [this.pageWorlds, this.ownWorlds]) {
      for (const [frameId, context] of worlds) if (isGone(context)) worlds.delete(frameId);
    }
  }
}
