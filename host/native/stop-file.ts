// A file named `stop` in the home folder stops every agent. Taking it away resumes nothing: only the user does.
import {existsSync, rmSync, watch} from 'node:fs';
import {join} from 'node:path';
import {STOP_FILE_AGENT} from '../../shared/product';
import {homeFolder, privateFolder} from '../paths';
import type {Browser} from './browser';

const stopFile = () => join(homeFolder(), 'stop');

export function watchStopFile(browser: Browser) {
  const check = () => {
    if (existsSync(stopFile()))
      void browser.call({agent: STOP_FILE_AGENT, command: 'stop', args: {}}, new AbortController().signal);
  };
  browser.once('hello', () => {
    // Windows reports the removal of a watched folder as an error.
    watch(privateFolder(homeFolder()), check).on('error', check);
    check();
  });
}

export function removeStopFile(): null {
  rmSync(stopFile(), {force: true});
  return null;
}
