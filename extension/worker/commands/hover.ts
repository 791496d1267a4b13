import {defineAction} from '../action/pipeline';
import {locate} from '../view/locate';

export const hover = defineAction<'hover'>({
  subject: (call) => locate(call, call.args, 'pointer'),
  level: () => 'local_state',
  evenIfDisabled: true,
  async perform({action, element, args: {offset}, call}) {
    const aimed = await action.aim(element, {offset});
    await action.arm('hover', element, aimed);
    call.markSent();
    await action.hover(element, aimed);
    await call.page(element.frame).nextFrames();
  },
});
