// A PDF keeps the addresses of its links, and its title, as strings beside the drawn page.
import {MASK} from '../view/outline';

/** Chrome writes these in the clear, as (ASCII with escapes) or as <UTF-16 in hex>. */
const STRINGS = /(?<=\/(?:URI|Title|Alt|Contents) ?)(?:\(((?:[^\\)]|\\[^])*)\)|<FEFF([\dA-F]*)>)/g;

const fromHex = (hex: string) => hex.replace(/.{4}/g, (unit) => String.fromCharCode(parseInt(unit, 16)));

/** `bytes` has one character for each byte. Every string keeps its length, since a PDF is indexed by offsets. */
export function maskPdfStrings(bytes: string, mask: (text: string) => string): string {
  return bytes.replace(STRINGS, (whole, literal: string | undefined, hex: string | undefined) => {
    const text = literal?.replace(/\\([^])/g, '$1') ?? fromHex(hex ?? '');
    const masked = mask(text);
    if (masked === text) return whole;
    const plain = masked.replaceAll(MASK, '*').replace(/[^ -~]|[()\\]/g, '_');
    return `(${plain.slice(0, whole.length - 2)})`.padEnd(whole.length);
  });
}
