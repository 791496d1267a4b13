import {modifierNamed} from '../../../shared/action/keys';
import {Failure} from '../../../shared/request/failure';
import {parseTarget} from '../../../shared/view/target';
import {holdFileChooser} from '../action/file-chooser';
import {defineAction} from '../action/pipeline';
import {locateByHovering} from '../action/reveal';
import {onlyReads} from '../consent/authorize';
import {goTo} from './navigate';

export const click = defineAction<'click'>({
  subject: (call) => locateByHovering(call, call.args, 'pointer'),
  level({href, frame, field}, call) {
    const {button, modifiers} = call.args;
    // A middle click pastes the selection on Linux, into whichever field is under the pointer.
    if (button === 'middle' && (field || !href)) return 'process';
    const isFollowed = button === 'left' && !modifiers.length && onlyReads(call.agent, call.originOf(frame));
    return isFollowed && href?.startsWith('http')
      ? {level: 'none', url: href, origin: new URL(href).origin}
      : 'external';
  },
  async perform({action, element, call, args}) {
    const {button, count, offset, hold_ms: holdMs} = args;
    if (element.href && call.facts.level === 'none') return goTo(action, element.href);
    if (holdMs && holdMs >= call.deadline.spareMs) {
      throw new Failure('PROTOCOL', `a hold of ${holdMs} ms does not fit in the call's time`, {
        hint: 'Raise timeout_ms.',
      });
    }
    holdFileChooser(action, element);
    const target = parseTarget(args.target);
    const {point} = await action.pointAt(element, {offset, words: target.kind === 'named' ? target.name : undefined});
    const options = {button, count, modifiers: args.modifiers.flatMap((name) => modifierNamed(name) ?? [])};
    await (holdMs ? action.input.hold(point, holdMs, options) : action.input.click(point, options));
  },
});
