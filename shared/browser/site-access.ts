export const SITE_ACCESS_FIX =
  'Open chrome://extensions, choose Details under tabwitness, and set Site access to "On all sites".';
