import {homeFolder, socketPath} from '../paths';
import type {Browser} from './browser';
import {listen} from './server';

/** Lets agents in once the extension has said which profile it is. */
export function serveProfile(browser: Browser) {
  browser.once('hello', ({profileId}) => {
    // An isolated browser listens in its own folder, where no other agent takes it for a profile.
    const isolated = process.env.TABWITNESS_ISOLATED;
    const path = isolated ? socketPath(isolated, 'isolated') : socketPath(homeFolder(), profileId);
    listen(path, (call, signal) => browser.call(call, signal));
  });
}
