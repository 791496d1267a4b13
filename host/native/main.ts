// The native host. Chrome starts one for each profile and owns its stdin and stdout.
import {ISOLATED} from '../../shared/ledger/records';
import {flowServices} from '../flows/native';
import {Recorder} from '../ledger/recorder';
import {pictureServices} from '../pictures/store';
import {Browser} from './browser';
import {uploadsFromCallers} from './callers';
import {saveFile} from './files';
import {serveProfile} from './profile';
import {removeStopFile, watchStopFile} from './stop-file';

process.umask(0o077);

const recorder = new Recorder();
const services = {
  saveFile,
  removeStopFile,
  ...uploadsFromCallers,
  ...pictureServices,
  ...flowServices(() => browser),
  ...recorder.services,
};
const browser: Browser = new Browser(process.stdin, process.stdout, services);

browser.once('hello', ({profileId}) => recorder.start(process.env.TABWITNESS_ISOLATED ? ISOLATED : profileId));
browser.on('activity', (activity) => recorder.record(activity));
watchStopFile(browser);
serveProfile(browser);

for (const stream of [process.stdin, process.stdout]) stream.on('error', () => process.exit(1));
process.stdin.on('end', () => process.exit(0));
