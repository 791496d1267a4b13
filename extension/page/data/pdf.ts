// The text of the PDF that this document shows.
import {Failure, messageOf} from '../../../shared/request/failure';
import {secrets} from '../secrets';
import type {OpenPdf} from './pdf-library';

const unreadable = (why: string) =>
  new Failure('NOT_ACTIONABLE', `the PDF cannot be read: ${why}`, {hint: 'Use screenshot.'});

/** Chrome's viewer keeps the bytes to itself, so they come from the cache, or else from the address again. */
async function openPdf(signal: AbortSignal) {
  const response = await fetch(location.href, {cache: 'force-cache', signal});
  if (!response.ok) throw new Error(`its address now answers ${response.status}`);
  const data = new Uint8Array(await response.arrayBuffer());
  const {tabwitnessPdf: open} = globalThis as unknown as {tabwitnessPdf: OpenPdf};
  return open({data, verbosity: 0});
}

/** Stops between pages once `ms` have passed. */
export async function pdfText(ms: number): Promise<{text: string; leftOut: string[]}> {
  const until = performance.now() + ms;
  const pages: string[] = [];
  let task: ReturnType<OpenPdf> | undefined;
  let total: number;
  try {
    task = await openPdf(AbortSignal.timeout(ms));
    const pdf = await task.promise;
    total = pdf.numPages;
    while (pages.length < total && (!pages.length || performance.now() < until)) {
      const {items} = await (await pdf.getPage(pages.length + 1)).getTextContent();
      const pieces = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''));
      pages.push(pieces.join('').replaceAll('\0', '').trim());
    }
  } catch (error) {
    throw unreadable((error as Error).name === 'PasswordException' ? 'it needs a password' : messageOf(error));
  } finally {
    void task?.destroy();
  }

  const blank = pages.flatMap((page, at) => (page ? [] : at + 1));
  const leftOut = [];
  if (blank.length) leftOut.push(`pages with no text, such as scans: ${blank.slice(0, 50).join(', ')}`);
  if (pages.length < total) leftOut.push(`pages ${pages.length + 1} to ${total}: time ran out; raise timeout_ms`);
  const headed = pages.map((page, at) => (total > 1 ? `## Page ${at + 1}\n\n${page}` : page));
  return {text: secrets.hide(headed.join('\n\n')), leftOut};
}
