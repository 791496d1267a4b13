// What `emulate` can make of a tab.

export interface Emulated {
  width?: number;
  height?: number;
  device?: keyof typeof DEVICES;
  color_scheme?: 'light' | 'dark';
  locale?: string;
  timezone?: string;
}

export const DEVICES = {
  phone: {width: 390, height: 844, pixelRatio: 3},
  tablet: {width: 820, height: 1180, pixelRatio: 2},
  desktop: {width: 1280, height: 800, pixelRatio: 1},
};

export const isTouchDevice = ({device}: Emulated) => device === 'phone' || device === 'tablet';

/** What this browser would call itself on Android. */
export function androidUserAgent(own: string, isPhone: boolean): string {
  const chrome = /Chrome\/[\d.]+/.exec(own)?.[0] ?? 'Chrome';
  const safari = `${isPhone ? 'Mobile ' : ''}Safari/537.36`;
  return `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) ${chrome} ${safari}`;
}

/** A device brings its own size, unless one is given with it. */
export function merged(earlier: Emulated, given: Emulated): Emulated {
  const {width, height} = given.device ? DEVICES[given.device] : earlier;
  const entries = [{...earlier, width, height}, given].flatMap((part) => Object.entries(part));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
