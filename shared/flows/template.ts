// `{{name}}` in a flow's strings stands for a parameter, and `{{{{` for two braces.
const PLACE = /\{\{\{\{|\{\{\s*([\p{L}\p{N}_]+)\s*\}\}/gu;

export const place = (parameter: string) => `{{${parameter}}}`;
export const literal = (text: string) => text.replaceAll('{{', '{{{{');

/** A value goes in as it is, and is not itself read for places. */
export const fill = (template: string, valueOf: (parameter: string) => string) =>
  template.replace(PLACE, (_, parameter?: string) => (parameter === undefined ? '{{' : valueOf(parameter)));

/** The form in which names of parameters and of columns are compared. */
export const asParameter = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join('_');

export const placesIn = (template: string) =>
  new Set([...template.matchAll(PLACE)].flatMap(([, parameter]) => (parameter ? asParameter(parameter) : [])));
