// Applies what `emulate` asked for. Chrome undoes all of it when the debugger detaches.
import {androidUserAgent, DEVICES, isTouchDevice, type Emulated} from '../../../shared/browser/devices';
import type {Method, Params} from './protocol';

type Post = <Name extends Method>(method: Name, params?: Params<Name>) => Promise<unknown>;

function userAgentOf(emulated: Emulated): Params<'Emulation.setUserAgentOverride'> {
  const acceptLanguage = emulated.locale;
  // An empty name is the browser's own.
  if (!isTouchDevice(emulated)) return {userAgent: '', acceptLanguage};
  const mobile = emulated.device === 'phone';
  const userAgentMetadata = {platform: 'Android', platformVersion: '10', architecture: '', model: 'K', mobile};
  return {userAgent: androidUserAgent(navigator.userAgent, mobile), acceptLanguage, userAgentMetadata};
}

/** The part that each cross-site frame needs for itself. */
export function emulateInFrame(post: Post, emulated: Emulated) {
  const {color_scheme = '', locale, timezone = ''} = emulated;
  return Promise.all([
    post('Emulation.setEmulatedMedia', {features: [{name: 'prefers-color-scheme', value: color_scheme}]}),
    post('Emulation.setUserAgentOverride', userAgentOf(emulated)),
    post('Emulation.setTouchEmulationEnabled', {enabled: isTouchDevice(emulated)}),
    post('Emulation.setLocaleOverride', {locale}),
    post('Emulation.setTimezoneOverride', {timezoneId: timezone}),
  ]);
}

export function emulateScreen(post: Post, emulated: Emulated) {
  const {width = 0, height = 0, device} = emulated;
  if (!width && !height) return post('Emulation.clearDeviceMetricsOverride');
  // A zero keeps the window's own value.
  const deviceScaleFactor = device ? DEVICES[device].pixelRatio : 0;
  const metrics = {width, height, deviceScaleFactor, mobile: isTouchDevice(emulated)};
  return post('Emulation.setDeviceMetricsOverride', metrics);
}
