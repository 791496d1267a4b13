import {Failure} from '../../../shared/request/failure';
import type {Handler} from '../request/call';
import {saveText} from '../view/cursors';
import {abortable} from '../request/deadline';
import {describeException} from '../tab/console-log';
import {noteStuck} from '../tab/page';

export const evaluate: Handler<'eval'> = async (call) => {
  const {tab, signal, args} = call;
  const frame = await call.document();
  await call.authorize({level: 'process', origin: call.originOf(frame)});
  await abortable(call.recorded, signal);
  // Naming the context keeps the script out of any page that has come since it was allowed.
  const uniqueContextId = tab.frames.pageWorlds.get(frame.id)?.uniqueId;
  if (!frame.alive) throw new Failure('STALE_REF', 'the document was replaced');

  const script = {expression: args.js, uniqueContextId, awaitPromise: true, returnByValue: true};
  const interruption = () => {
    const obstacle = tab.obstacle();
    if (obstacle) throw obstacle;
    return undefined;
  };
  const {result, exceptionDetails} = await tab
    .race(tab.session.send('Runtime.evaluate', script, {signal}), signal, interruption)
    .catch((error: unknown) => {
      if (signal.aborted && tab.session.isAttached) noteStuck(tab, frame);
      if (error instanceof Failure) throw error;
      throw new Failure('ASSERTION_FAILED', `the script gave no value: ${Failure.from(error).message}`, {
        hint: 'It ran. Return plain data, and do not leave the page before it ends.',
      });
    });
  if (exceptionDetails) {
    throw new Failure('ASSERTION_FAILED', `the script threw ${describeException(exceptionDetails)}`, {
      hint: 'Fix the script. What it did before that stands.',
    });
  }
  const value: unknown = result.unserializableValue ?? result.value;
  const json = JSON.stringify(value ?? null);
  return json.length > args.max_chars ? saveText('value.json', json) : {value};
};
