import type {Browser} from './browser';

export const watchStopFile: (browser: Browser) => void = () => undefined;
