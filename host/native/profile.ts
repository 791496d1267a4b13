import {EventEmitter} from 'node:events';
import type {Activity, Decision} from '../../shared/ledger/activity';
import {VERSION} from '../../shared/product';
import {bodyOf} from '../../shared/request/reply';
import type {Headline} from '../../shared/request/wire';
import {Link} from '../agent/link';
import {homeFolder, socketPath} from '../paths';
import {registerProfile} from '../profiles';
import {listen} from '../sockets';
import type {Browser} from './browser';
import {serveAgent, type Service} from './server';

function headlineOf(activity: Activity | Decision): Headline {
  const {at, agent} = activity;
  if ('decision' in activity) return {at, agent, command: 'user', verdict: activity.decision};
  const {command, target, reply} = activity;
  const {verdict = reply.ok ? 'ok' : reply.error.code} = bodyOf(reply) as {verdict?: string};
  return {at, agent, command, target, verdict, duration_ms: reply.duration_ms};
}

/** A copy of a profile's folder has the same id. While both run they are two profiles, and neither hides the other. */
async function unusedId(profileId: string): Promise<string> {
  const isTaken = async (id: string) => {
    const link = await Link.open(socketPath(homeFolder(), id)).catch(() => undefined);
    link?.close();
    return !!link;
  };
  for (let copy = 1; ; copy++) {
    const id = copy === 1 ? profileId : `${profileId}-${copy}`;
    if (!(await isTaken(id))) return id;
  }
}

async function socketFor(profileId: string): Promise<string> {
  // An isolated browser listens in its own folder, where no other agent takes it for a profile.
  const isolated = process.env.TABWITNESS_ISOLATED;
  if (isolated) return socketPath(isolated, 'isolated');
  const id = await unusedId(profileId);
  registerProfile(id);
  return socketPath(homeFolder(), id);
}

/** Lets agents in once the extension has said which profile it is. */
export function serveProfile(browser: Browser) {
  const headlines: Service['headlines'] = new EventEmitter<{headline: [Headline]}>().setMaxListeners(0);
  browser.on('activity', (activity) => headlines.emit('headline', headlineOf(activity)));

  browser.once('hello', ({profileId, version}) => {
    const service: Service = {
      greeting: {type: 'greeting', host: VERSION, extension: version},
      browser,
      headlines,
    };
    void socketFor(profileId).then((path) => listen(path, (socket) => serveAgent(socket, service)));
  });
}
