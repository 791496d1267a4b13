import {modifierNamed} from '../../../shared/keys';
import {holdFileChooser} from '../action/file-chooser';
import {defineAction} from '../action/pipeline';
import {locate} from '../locate';

export const click = defineAction<'click'>({
  subject: (call) => locate(call, call.args, 'pointer'),
  // A middle click pastes the selection on Linux.
  level: ({field}, {args}) => (args.button === 'middle' && field ? 'process' : 'external'),
  async perform({action, element, args: {button, count, modifiers, offset}}) {
    holdFileChooser(action, element);
    const {point} = await action.pointAt(element, {offset});
    await action.input.click(point, {button, count, modifiers: modifiers.flatMap((name) => modifierNamed(name) ?? [])});
  },
});
