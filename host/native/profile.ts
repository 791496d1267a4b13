import {EventEmitter} from 'node:events';
import type {Activity, Decision} from '../../shared/activity';
import {VERSION} from '../../shared/product';
import {bodyOf} from '../../shared/reply';
import type {Headline} from '../../shared/wire';
import {homeFolder, socketPath} from '../paths';
import {registerProfile} from '../profiles';
import type {Browser} from './browser';
import {listen, type Service} from './server';

function headlineOf(activity: Activity | Decision): Headline {
  const {at, agent} = activity;
  if ('decision' in activity) return {at, agent, command: 'user', verdict: activity.decision};
  const {command, target, reply} = activity;
  const {verdict = reply.ok ? 'ok' : reply.error.code} = bodyOf(reply) as {verdict?: string};
  return {at, agent, command, target, verdict, duration_ms: reply.duration_ms};
}

/** Lets agents in once the extension has said which profile it is. */
export function serveProfile(browser: Browser) {
  const headlines: Service['headlines'] = new EventEmitter<{headline: [Headline]}>().setMaxListeners(0);
  browser.on('activity', (activity) => headlines.emit('headline', headlineOf(activity)));

  browser.once('hello', ({profileId, version}) => {
    // An isolated browser listens in its own folder, where no other agent takes it for a profile.
    const isolated = process.env.TABWITNESS_ISOLATED;
    if (!isolated) registerProfile(profileId);
    listen(isolated ? socketPath(isolated, 'isolated') : socketPath(homeFolder(), profileId), {
      greeting: {type: 'greeting', host: VERSION, extension: version},
      run: (call, signal) => browser.call(call, signal),
      headlines,
    });
  });
}
