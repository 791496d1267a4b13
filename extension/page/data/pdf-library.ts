// A bundle of its own, which is put into a page only to read a PDF. It parses there, inside the page's sandbox.
import {getDocument} from 'unpdf/pdfjs';

export type OpenPdf = typeof getDocument;

Object.assign(globalThis, {tabwitnessPdf: getDocument});
