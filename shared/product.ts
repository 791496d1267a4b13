export {version as VERSION} from '../package.json';

/** Fixed by the `key` in manifest.json. */
export const EXTENSION_ID = 'lpmlmjgpmcmnecehdngdpiicnblgogif';
export const HOST_NAME = 'dev.tabwitness.host';

/** The name under which the host passes on a stop file. */
export const STOP_FILE_AGENT = 'the stop file';
