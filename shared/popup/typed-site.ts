// Sites as people type them into the popup.
import {isSite} from '../consent/policy';
import {parseAddress} from '../request/address';
import {fold} from '../text';

/** Dotted words, or an IPv6 address. A pattern such as `*.example.com` is neither. */
const HOST_NAME = /^[\w-]+(\.[\w-]+)*\.?$|^\[/;

/** Undefined for anything that is not one site, since a rule for it would grant or forbid nothing. */
export function typedSite(typed: string): string | undefined {
  const written = typed.trim();
  const url = parseAddress(written);
  if (!url || !isSite(url.origin) || !HOST_NAME.test(url.hostname)) return undefined;
  // Browsers read a bare number, such as 123, as the address 0.0.0.123.
  const isInventedAddress = /^[\d.]+$/.test(url.hostname) && !written.includes(url.hostname);
  // A lone word is more often a slip than a host on the local network, unless it has a scheme or a port.
  const isLoneWord = !/[.:]/.test(written) && url.hostname !== 'localhost';
  return isInventedAddress || isLoneWord ? undefined : url.origin;
}

/** Every word must be in the site's address or in `words`. A pasted address counts by its host. */
export function siteMatches(search: string, origin: string, words: string[]): boolean {
  const text = fold([origin, ...words].join(' '));
  const isFound = (word: string) => text.includes(word) || origin.includes(`//${parseAddress(word)?.host ?? word}`);
  return fold(search).split(' ').every(isFound);
}
