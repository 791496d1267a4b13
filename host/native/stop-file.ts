// A file named `stop` in the home folder stops every agent. Taking it away resumes nothing: only the user does.
import {existsSync, watch} from 'node:fs';
import {STOP_FILE_AGENT} from '../../shared/product';
import {removeFile} from '../files';
import {homeFolder, privateFolder, stopFile} from '../paths';
import type {Browser} from './browser';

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
  removeFile(stopFile());
  return null;
}
