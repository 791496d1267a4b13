// The popup's way with CSV files: it hands on their bytes, and the host reads them as it does any other.
import type {PickedFile} from '../../../shared/flows/orders';
import {FLOW_LIMITS} from '../../../shared/flows/limits';

export const CSV_TYPES = '.csv,.tsv,.txt';

/** Resolves to nothing if no file was chosen. */
export function readPicked(input: HTMLInputElement | null): Promise<PickedFile | undefined> {
  const file = input?.files?.[0];
  if (!file) return Promise.resolve(undefined);
  if (file.size > FLOW_LIMITS.csvBytes) return Promise.reject(new Error(`${file.name} is over the limit of 16 MiB`));
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({name: file.name, base64: (reader.result as string).replace(/^.*?base64,?/, '')});
    reader.onerror = () => reject(new Error(`${file.name} has changed or gone; choose it again`));
    reader.readAsDataURL(file);
  });
}

export function download(name: string, csv: string) {
  const href = URL.createObjectURL(new Blob([csv], {type: 'text/csv'}));
  Object.assign(document.createElement('a'), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
