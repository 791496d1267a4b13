const LOCAL = /^(localhost|[\d.]+|\[[\da-f:]+\])(:\d+)?([/?#]|$)/i;
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i;

/** As people type addresses: the scheme may be left out. */
export function parseAddress(written: string): URL | undefined {
  const whole = HAS_SCHEME.test(written) ? written : `${LOCAL.test(written) ? 'http' : 'https'}://${written}`;
  return /^[/.]/.test(written) || !URL.canParse(whole) ? undefined : new URL(whole);
}
