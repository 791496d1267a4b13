// What a person types into one field becomes one step, once they have moved on. A secret field's step has no value.
import {MASK} from '../../../shared/view/outline';
import {observer} from '../observer';
import {isSecret} from '../secrets';
import {valueOf} from '../view/facts';
import {stopWatching} from './answers';
import {subjectOf, type Subject} from './elements';
import {tell} from './tell';

interface Typing {
  field: Element;
  subject: Subject;
  at: number;
  before: string;
  /** As of the last `input` event. An editor with a model of its own sends none. */
  value?: string;
}

let typing: Typing | undefined;

export function finishTyping() {
  if (!typing) return;
  const {field, subject, at, before, value: lastTyped} = typing;
  typing = undefined;
  // A page may empty the field as it takes the value.
  const value = valueOf(field) || (lastTyped ?? '');
  if (lastTyped === undefined && value === before) return;

  const secret = !!value && (subject.element.secret === true || isSecret(field, subject.element.name));
  const step = {kind: 'step', command: 'fill', ...subject, args: {value: secret ? MASK : value}} as const;
  tell(step, {at, secrets: secret ? [value] : undefined});
}

/** Called before the field changes where that can be, so that it is described as a replay will find it. */
export function noteTyping(field: Element, hasChanged: boolean) {
  if (typing?.field !== field) {
    finishTyping();
    stopWatching();
    observer().sync();
    typing = {field, subject: subjectOf(field), at: Date.now(), before: valueOf(field)};
  }
  if (hasChanged) typing.value = valueOf(field);
}
