// Where each agent's claims and executions are in a file, so that `evidence` reads only those.
// It is a cache: one that is missing, or does not fit the file, is made again.
import {createHash} from 'node:crypto';
import {readFileSync} from 'node:fs';
import {LEDGER_LIMITS} from '../../shared/ledger/terms';
import {replaceFile} from '../stored-file';
import {DayFile, Exclusions, type Line, type Span} from './day-file';
import {catalogPath} from './folder';

const CATALOG_VERSION = 1;
/** Fewer new bytes than this are quicker to read again than to save. */
const WORTH_SAVING = 16 * 1024;
const SEAM_BYTES = 256;

export interface Runs {
  count: number;
  /** Oldest first. */
  latest: Span[];
  passed?: Span;
}

/** Keys start with a mark, so that no name can be `__proto__`. */
type Keyed<Value> = Record<`:${string}`, Value | undefined>;
export const entriesOf = <Value>(keyed: Keyed<Value>) =>
  Object.entries(keyed).map(([key, value]): [string, Value] => [key.slice(1), value as Value]);

export interface Catalog {
  /** How much of the file it covers. */
  bytes: number;
  lines: number;
  records: number;
  excluded: Pick<Exclusions, 'named' | 'total'>;
  agents: Keyed<{claims: Keyed<Span>; checks: Keyed<Runs>; claimedAt: Keyed<number>}>;
}

const digest = (content: string | Buffer) => createHash('sha256').update(content).digest('hex');

/** Differs if the file was replaced, or was edited so that its lines moved. */
const identityOf = (file: DayFile, bytes: number) =>
  `${CATALOG_VERSION} ${file.stats.ino} ${digest(file.bytes([Math.max(0, bytes - SEAM_BYTES), bytes]))}`;

function load(file: DayFile): Catalog | undefined {
  try {
    const [head = '', body = ''] = readFileSync(catalogPath(file.name), 'utf8').split('\n');
    const {identity, modified, sum} = JSON.parse(head) as Record<string, unknown>;
    const catalog = JSON.parse(body) as Catalog;
    const wasEdited = catalog.bytes === file.stats.size && modified !== file.stats.mtimeMs;
    return !wasEdited && sum === digest(body) && identity === identityOf(file, catalog.bytes) ? catalog : undefined;
  } catch {
    return undefined;
  }
}

function save(file: DayFile, catalog: Catalog) {
  const body = JSON.stringify(catalog);
  const head = {identity: identityOf(file, catalog.bytes), modified: file.stats.mtimeMs, sum: digest(body)};
  try {
    replaceFile(catalogPath(file.name), `${JSON.stringify(head)}\n${body}\n`);
  } catch {
    // A full disk must not stop the ledger from being read.
  }
}

function note(catalog: Catalog, {record, span}: Line) {
  if (record) catalog.records++;
  if (record?.type !== 'claim' && record?.type !== 'execution') return;
  const agent = (catalog.agents[`:${record.agent}`] ??= {claims: {}, checks: {}, claimedAt: {}});
  if (record.type === 'claim') {
    agent.claims[`:${record.id}`] = span;
    agent.claimedAt[`:${record.profile}`] = record.at;
    return;
  }
  const runs = (agent.checks[`:${record.check_id}`] ??= {count: 0, latest: []});
  runs.count++;
  if (runs.latest.push(span) > LEDGER_LIMITS.executions) runs.latest.shift();
  if (record.passed) runs.passed = span;
}

/** Reads what has been added since it was last saved. `afresh` reads the whole file. */
export async function catalogOf(file: DayFile, afresh = false): Promise<Catalog> {
  const saved = afresh ? undefined : load(file);
  const excluded = new Exclusions(saved?.excluded.named, saved?.excluded.total);
  const catalog: Catalog = {bytes: 0, lines: 0, records: 0, agents: {}, ...saved, excluded};
  const start = catalog.bytes;
  const saveIfWorthIt = () => {
    if (afresh || catalog.bytes - start >= WORTH_SAVING) save(file, catalog);
  };

  for await (const line of file.forwards(start)) {
    // A last line with no line break may yet be added to, so it is never saved.
    if (line.span[1] === file.stats.size) saveIfWorthIt();
    catalog.lines++;
    catalog.bytes = line.span[1] + 1;
    if (line.unreadable) excluded.add(`${file.name} line ${catalog.lines}: ${line.unreadable}`);
    note(catalog, line);
  }
  if (catalog.bytes === file.stats.size) saveIfWorthIt();
  return catalog;
}

export async function updateCatalog(name: string) {
  const file = await DayFile.open(name, new Exclusions());
  if (file) await catalogOf(file).finally(() => file.close());
}
