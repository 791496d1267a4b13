import {execFileSync, spawn} from 'node:child_process';
import {eventually} from './personal';

/** A window manager on an X display, and a person's hands on it. */
export async function startDesktop(display) {
  const options = {env: {...process.env, DISPLAY: display}, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore']};
  const manager = spawn('openbox', ['--sm-disable'], options);
  const xdotool = (...words) => {
    try {
      return execFileSync('xdotool', words, options).trim();
    } catch {
      return '';
    }
  };
  await eventually(() => xdotool('get_desktop'));
  const topmostTitle = () => {
    const stack = execFileSync('xprop', ['-root', '_NET_CLIENT_LIST_STACKING'], options).match(/0x\w+/g);
    const shown = xdotool('search', '--onlyvisible', '--name', '.').split('\n').map(Number);
    return xdotool(
      'getwindowname',
      stack.findLast((id) => shown.includes(Number(id))),
    );
  };
  return {
    xdotool,
    topmostTitle,
    focusedTitle: () => xdotool('getactivewindow', 'getwindowname'),
    stop: () => manager.kill(),
  };
}
