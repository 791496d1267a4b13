import {Failure} from '../../../shared/request/failure';
import {defineAction} from '../action/pipeline';
import {locateByHovering} from '../action/reveal';

export const check = defineAction<'check'>({
  subject: (call) => locateByHovering(call, call.args, 'check'),
  level: () => 'external',
  async perform({action, element, args, call}) {
    const expected = args.checked ? 'checked' : 'unchecked';
    if (element.checked === expected) {
      action.contribute({seen: {alreadySatisfied: true}});
      return;
    }
    if (element.role === 'radio' && !args.checked) {
      throw new Failure('NOT_ACTIONABLE', 'a radio button cannot be unchecked', {hint: 'Check another in its group.'});
    }
    const {point} = await action.pointAt(element);
    await action.input.click(point);

    action.afterSettling = async () => {
      const page = call.page(element.frame);
      const handle =
        (await page.inspect(element.handle, 'any'))?.itself.handle ?? (await page.successorOf(element.handle))?.handle;
      const actual = handle && (await page.inspect(handle, 'check'))?.control?.checked;
      // A ticked item may leave its list, and then the changes tell the story.
      if (actual === expected) action.contribute({seen: {signs: ['value_kept']}});
      else if (actual) action.contribute({seen: {notKept: 'value_reverted'}, report: {expected, actual}});
    };
  },
});
