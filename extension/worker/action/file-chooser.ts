import {ignore} from '../request/deadline';
import type {Located} from '../view/locate';
import type {Action} from './action';

/** Keeps the system's file chooser from opening over the user's work. Only for this action: the user may need it. */
export function holdFileChooser({call: {tab}, cleanUps}: Action, {frame}: Located) {
  const {sessionId} = tab.frames.ownWorlds.get(frame.id) ?? {};
  const intercept = (enabled: boolean) =>
    tab.session.send('Page.setInterceptFileChooserDialog', {enabled}, {sessionId});
  void intercept(true).catch(ignore);
  cleanUps.push(() => intercept(false));
}
