// What a run is to do: the flow, and each row's values. All of it is checked before anything is sent.
import {realpathSync} from 'node:fs';
import {dirname, resolve} from 'node:path';
import {parseAddress} from '../../shared/request/address';
import type {Args} from '../../shared/commands';
import {Failure} from '../../shared/request/failure';
import {checkStep, fillStep, inStep, parseFlow, SITE, type Flow, type Step, type Values} from '../../shared/flows/flow';
import {FLOW_LIMITS} from '../../shared/flows/limits';
import {asParameter, place, placesIn} from '../../shared/flows/template';
import {parseSite, siteOf} from '../../shared/ledger/terms';
import {LIMITS} from '../../shared/limits';
import {quote} from '../../shared/text';
import {outputPath} from '../ledger/output';
import {privateFolder} from '../paths';
import {parseTable, type Table} from './csv';
import {flowPath, flowsFolder, readFileAs} from './files';

export interface Plan {
  path: string;
  csv?: string;
  flow: Flow;
  /** The values that all rows share. */
  given: Values;
  rows: {line?: number; values: Values}[];
  /** The parameters that the CSV file gives. */
  columns: string[];
  unused: string[];
  /** The path that the call names for the results. */
  results?: string;
}

interface Caller {
  isConfined?: boolean;
  /** The bytes of a CSV file that the user picked, of which only the name is known. */
  csvContent?: Buffer;
}

const mistake = (message: string, hint: string) => new Failure('PROTOCOL', `flow_run: ${message}`, {hint});
const variableFor = (name: string) => `TABWITNESS_FLOW_${name.toUpperCase()}`;

function givenValues({parameters}: Flow, values: Record<string, string> = {}): Values {
  const given: Values = new Map();
  for (const [written, value] of Object.entries(values)) {
    const name = asParameter(written);
    if (!Object.hasOwn(parameters, name))
      throw mistake(
        `the flow has no parameter ${quote(written)}`,
        `It has ${Object.keys(parameters).join(', ') || 'none'}.`,
      );
    given.set(name, value);
  }
  return given;
}

/** The cells of a file go into a page with no `upload` to ask about, so a confined agent gets only what was put out for it. */
function csvPath(given: string, isConfined = false): string {
  if (!isConfined) return resolve(given);
  const folder = realpathSync(privateFolder(flowsFolder()));
  const path = resolve(folder, given);
  if (dirname(path) === folder || dirname(path) === flowsFolder()) return path;
  throw new Failure('PERM_DENIED', `over MCP, a CSV file must be in ${flowsFolder()}`, {
    hint: 'Ask the user to put it there, or run the flow once for each row, with values.',
  });
}

function readTable(flow: Flow, csv: string, ignore: string[] = [], content?: Buffer): Table {
  const ignored = ignore.map(asParameter);
  const used = placesIn(JSON.stringify(flow.steps.map((step) => ({...step, seen: undefined}))));
  const parameters = Object.keys(flow.parameters).filter(
    (name) => (name === SITE || used.has(name)) && !ignored.includes(name),
  );
  const table = readFileAs(csv, FLOW_LIMITS.csvBytes, (text) => parseTable(text, parameters), content);
  // The user expects each column to reach the page. One that does not would leave the recorded value in every row.
  const unused = table.unused.filter((column) => !ignored.includes(asParameter(column)));
  if (!unused.length) return table;
  throw mistake(
    `no step uses the column ${unused.slice(0, 10).map(quote).join(', ')}`,
    `The flow takes ${parameters.join(', ')}. Rename or remove the column, name it in ignore, or save the flow with that parameter.`,
  ).withEvidence({unused_columns: unused});
}

/** A secret that was given no value, and that only fills fields, is taken from the secrets stored in the browser. */
function withStoredSecrets(flow: Flow, isGiven: (name: string) => boolean): Flow {
  let {steps, parameters} = flow;
  for (const [name, {secret}] of Object.entries(flow.parameters)) {
    if (!secret || isGiven(name) || process.env[variableFor(name)] !== undefined) continue;
    const changed = steps.map((step) => {
      const {value, ...rest} = step.args ?? {};
      return step.command === 'fill' && value === place(name) ? {...step, args: {...rest, secret: name}} : step;
    });
    if (placesIn(JSON.stringify(changed)).has(name)) continue;
    steps = changed;
    parameters = Object.fromEntries(Object.entries(parameters).filter(([each]) => each !== name));
  }
  return {...flow, steps, parameters};
}

function sharedValues({parameters}: Flow, given: Values, columns: string[]): Values {
  const shared: Values = new Map();
  for (const [name, about] of Object.entries(parameters).filter(([each]) => !columns.includes(each))) {
    const value = given.get(name) ?? (about.secret ? process.env[variableFor(name)] : about.default);
    const ways = about.secret ? `, or set ${variableFor(name)}` : '';
    if (value === undefined) throw mistake(`${name} has no value`, `Give it in values or in a column${ways}.`);
    shared.set(name, value);
  }
  return shared;
}

function checkSecrets({parameters}: Flow, values: Values) {
  for (const [name, value] of values) {
    if (parameters[name]?.secret && value.length > LIMITS.secretChars)
      throw mistake(`the secret ${name} is over the limit of ${LIMITS.secretChars} characters`, 'Use a shorter one.');
  }
}

/** A confined agent can save a flow for any site, so only the user may say where a secret that it lacks goes. */
function checkDestinations({parameters}: Flow, used: string[], step: Step, given: Values) {
  for (const name of used) {
    if (!parameters[name]?.secret || given.has(name)) continue;
    const variable = `${variableFor(name)}_SITE`;
    const allowed = siteOf(parseAddress(process.env[variable]?.trim() ?? '')?.href);
    const address = step.command === 'open' ? step.args?.url : step.site;
    if (allowed && typeof address === 'string' && siteOf(parseAddress(address)?.href) === allowed) continue;
    throw new Failure('PERM_DENIED', `over MCP, the secret ${name} goes only to the site named in ${variable}`, {
      hint: `Ask the user to set it for the MCP server, or give ${name} in values.`,
    });
  }
}

export function planRun(args: Args<'flow_run'>, {isConfined, csvContent}: Caller = {}): Plan {
  const path = flowPath(args.flow);
  const stored = readFileAs(path, FLOW_LIMITS.bytes, parseFlow);
  const given = givenValues(stored, args.values);
  const csv = args.csv && (csvContent ? args.csv : csvPath(args.csv, isConfined));
  const table = csv ? readTable(stored, csv, args.ignore, csvContent) : undefined;
  const columns = table?.columns ?? [];
  const both = columns.find((name) => given.has(name));
  if (both) throw mistake(`${both} is given both as a value and as a column`, 'Give it once.');
  const results = args.results && outputPath(isConfined ? resolve(flowsFolder(), args.results) : args.results, ['csv']);

  const flow = withStoredSecrets(stored, (name) => given.has(name) || columns.includes(name));
  const shared = sharedValues(flow, given, columns);
  const places = flow.steps.map((step) => [...placesIn(JSON.stringify(step))]);
  const rows = (table?.rows ?? [{line: undefined, values: []}]).map(({line, values: own}, row) => {
    const values: Values = new Map([...shared, ...own]);
    const site = values.get(SITE);
    const where = line ? `${csv ?? ''} line ${line}: ` : `${path}: `;
    const origin = site === undefined ? undefined : inStep(0, () => parseSite(site), where);
    if (origin) values.set(SITE, origin);
    checkSecrets(flow, values);
    for (const [index, step] of flow.steps.entries()) {
      const used = places[index] ?? [];
      if (row && !used.length) continue;
      const at = used.length ? where : `${path}: `;
      const filled = inStep(index, () => fillStep(step, values, flow.version), at);
      inStep(index, () => checkStep(filled), at);
      if (isConfined) checkDestinations(flow, used, filled, given);
    }
    return {line, values};
  });
  return {path, csv, flow, given, rows, columns, unused: table?.unused ?? [], results};
}
