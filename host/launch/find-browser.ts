import {knownBrowsers} from './browsers';

export const findBrowser = () =>
  process.env.TABWITNESS_BROWSER || knownBrowsers().find(({program}) => program)?.program;
