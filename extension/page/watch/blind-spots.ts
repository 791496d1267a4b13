// Where an action may have had an effect that the document does not show.
import {isOnScreen, matches} from '../dom';
import type {Trace} from '../hooks/channel';
import {observer} from '../observer';
import {collect} from '../view/tree';

const UNSEEN: Partial<Record<Trace, string>> = {
  look: 'styles and states that a script keeps outside the document',
  field: 'a field that a script set',
  address: "the tab's history",
  clipboard: 'the clipboard, which the page wrote to',
  worker: 'a worker',
  frame: 'a frame that the page reached into',
  media: 'sound or video',
  storage: "the site's storage, which the page wrote to",
  connection: 'a connection that the page opened',
  broadcast: 'a message to other tabs or peers',
  browser: "the browser's own windows and prompts",
};

/** No hook hears `localStorage.name = value`. Chrome shares the strings, so this costs little however long they are. */
function storedValues(): string[] {
  try {
    return [localStorage, sessionStorage].flatMap((storage) => Object.entries<string>(storage).flat());
  } catch {
    // A sandboxed frame has no storage.
    return [];
  }
}

export class BlindSpots {
  private readonly noted = new Set<string>();
  private readonly storedBefore = storedValues();

  constructor(private readonly target: Element | undefined) {}

  note(what: string) {
    this.noted.add(what);
  }

  /** `traces` are the action's, and `foreignTraces` the page's own. */
  list(traces: Trace[], foreignTraces: Trace[]): string[] {
    const {root} = observer().mirror.tree;
    const drawings = collect(root, ({facts: {role}}) => role === 'canvas' || role === 'video' || role === 'embed')
      .filter(({element}) => element.clientWidth > 1 || isOnScreen(element.getBoundingClientRect()))
      .map(({facts}) => `a ${facts.role}`);
    const hasStored = !foreignTraces.includes('storage') && this.hasStorageChanged();
    const unseen = [...traces, ...(hasStored ? ['storage' as const] : [])].flatMap((trace) => UNSEEN[trace] ?? []);
    const hasPicker = matches(this.target, 'select, input[type=color], input[type*=date], input[type=time]');
    return [...drawings, ...unseen, ...this.noted, ...(hasPicker ? ["the browser's own picker"] : [])];
  }

  private hasStorageChanged(): boolean {
    const now = storedValues();
    return now.length !== this.storedBefore.length || now.some((text, index) => text !== this.storedBefore[index]);
  }
}
