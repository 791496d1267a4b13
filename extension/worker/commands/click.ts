import {modifierNamed} from '../../../shared/action/keys';
import {holdFileChooser} from '../action/file-chooser';
import {defineAction} from '../action/pipeline';
import {onlyReads} from '../consent/authorize';
import {locate} from '../view/locate';
import {goTo} from './navigate';

export const click = defineAction<'click'>({
  subject: (call) => locate(call, call.args, 'pointer'),
  level({href, frame, field}, call) {
    const {button, modifiers} = call.args;
    // A middle click pastes the selection on Linux, into whichever field is under the pointer.
    if (button === 'middle' && (field || !href)) return 'process';
    const isFollowed = button === 'left' && !modifiers.length && onlyReads(call.agent, call.originOf(frame));
    return isFollowed && href?.startsWith('http')
      ? {level: 'none', url: href, origin: new URL(href).origin}
      : 'external';
  },
  async perform({action, element, call, args: {button, count, modifiers, offset}}) {
    if (element.href && call.facts.level === 'none') return goTo(action, element.href);
    holdFileChooser(action, element);
    const {point} = await action.pointAt(element, {offset});
    await action.input.click(point, {button, count, modifiers: modifiers.flatMap((name) => modifierNamed(name) ?? [])});
  },
});
