import {Failure} from '../../../shared/request/failure';
import {oneLine} from '../../../shared/request/render';
import {answer, refusal} from '../../../shared/request/reply';
import {shellOf} from '../../../shared/request/shell';
import {doctor, type Check} from '../../install/doctor';
import {install} from '../../install/install';
import {installText} from '../../install/next-steps';
import {uninstall, uninstallText} from '../../install/uninstall';
import {paint, show} from './output';
import type {CommonFlags} from './usage';

type Run = (userDataDirs: string[], flags: CommonFlags, started: number) => Promise<void>;

function checkLines({link, ok, detail, fix}: Check): string[] {
  const mark = ok ? paint('green', 'ok    ') : paint('red', 'BROKEN');
  return [`${mark} ${link}: ${oneLine(detail)}`, ...(fix ? [`       fix: ${fix}`] : [])];
}

export const SETUP = {
  async install(userDataDirs, flags, started) {
    const done = await install(userDataDirs);
    show(answer('install', done, started), flags, installText(done, shellOf(process)));
  },
  async uninstall(userDataDirs, flags, started) {
    const done = await uninstall(userDataDirs);
    show(answer('uninstall', done, started), flags, uninstallText(done));
  },
  async doctor(userDataDirs, flags, started) {
    const checks = await doctor(flags, userDataDirs);
    const first = checks.find(({ok}) => !ok);
    const failure =
      first && new Failure('INTERNAL', `${first.link}: ${first.detail}`, {hint: first.fix, evidence: {checks}});
    const reply = failure ? refusal('doctor', failure, started) : answer('doctor', {checks}, started);
    show(reply, flags, checks.flatMap(checkLines).join('\n'));
  },
} satisfies Record<string, Run>;
