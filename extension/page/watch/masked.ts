// A new key or password reads like the old one once both are masked, so it changes no line.
import {isSecret, secrets} from '../secrets';

const masked = (texts: (string | null)[]) =>
  texts.filter((text): text is string => !!text && secrets.hide(text) !== text);
const textsOf = (nodes: Iterable<Node>) => [...nodes].filter((node) => node instanceof Text).map(({data}) => data);

export class MaskedChanges {
  private readonly gone: (string | null)[] = [];
  private readonly come: string[] = [];
  private hasNewValue = false;

  hear({target, type, oldValue, addedNodes, removedNodes}: MutationRecord) {
    const isEdit = type === 'characterData';
    for (const text of isEdit ? [oldValue] : textsOf(removedNodes)) this.gone.push(text);
    for (const text of textsOf(isEdit ? [target] : addedNodes)) this.come.push(text);
  }

  noteValue(field: Element) {
    this.hasNewValue ||= isSecret(field);
  }

  get remain(): boolean {
    return this.hasNewValue || masked(this.gone).sort().join() !== masked(this.come).sort().join();
  }
}
