// Compact text for the flow commands. Whatever a page wrote is quoted.
import {count, quote} from '../text';
import type {FlowList, FlowRun, ListedFlow, SavedFlow} from './results';

type Lines = (string | false | undefined)[];

const savedLines = ({path, steps, parameters, columns, left_out = []}: SavedFlow): Lines => [
  `saved ${count(steps, 'step')} to ${path}`,
  !!parameters.length && `parameters: ${parameters.join(', ')}`,
  columns && `reads: ${columns.join(', ')}`,
  ...left_out.map((what) => `left out: ${what}`),
];

function readLine({row, ...values}: Record<string, string | number>): string {
  const read = Object.entries(values).map(([column, value]) => `${column} = ${quote(String(value))}`);
  return `row ${row ?? ''}: ${read.join(', ')}`;
}

const runLines = ({steps, rows, failed_rows, read = [], results, unused_columns}: FlowRun): Lines => [
  `done: ${count(steps, 'step')} in ${count(rows, 'row')}${failed_rows ? '' : ', each as the flow has it'}`,
  failed_rows && `failed earlier, and not done: row ${failed_rows.join(', ')}`,
  ...read.map(readLine),
  unused_columns && `unused columns: ${unused_columns.map(quote).join(', ')}`,
  results && `results: ${results}`,
];

function listedLine({name, site, steps = 0, parameters = [], problem}: ListedFlow): string {
  if (problem) return `${quote(name)} cannot be run: ${problem}`;
  const names = parameters.map((each) => (each.secret ? `${each.name} (secret)` : each.name));
  return `${quote(name)}: ${count(steps, 'step')}${site ? ` on ${quote(site)}` : ''}; parameters: ${names.join(', ') || 'none'}`;
}

const listLines = ({folder, flows}: FlowList): Lines =>
  flows.length ? flows.map(listedLine) : [`no flows in ${folder}`];

export const FLOW_RENDERERS: [string, (data: never) => Lines][] = [
  ['flow_save', savedLines],
  ['flow_run', runLines],
  ['flow_list', listLines],
];
