// One self-contained page, for a person: what was claimed, what supports it, and what was done.
import {closeSync, openSync} from 'node:fs';
import {describeCondition, inputOf} from '../../shared/ledger/render';
import {
  findingsFirst,
  isFinding,
  isSupported,
  verdictOn,
  type EvidenceReport,
  type JudgedClaim,
} from '../../shared/ledger/claims';
import type {Entry, HistoryPage} from '../../shared/ledger/entries';
import {oneLine} from '../../shared/request/render';
import {bytesAt} from '../bytes';
import {replaceFile} from '../stored-file';
import type {ReadPage} from './export';
import {outputPath, writeNew} from './output';
import {REPORT_STYLE} from './report-style';

const OPENING = '<!doctype html>\n<!-- tabwitness evidence report -->\n';
const MOST_RECORDS = 2000;

class Markup {
  constructor(readonly text: string) {}
}
type Part = Markup | string | number | false | undefined | Part[];

function escape(part: Part): string {
  if (Array.isArray(part)) return part.map(escape).join('');
  if (part instanceof Markup) return part.text;
  if (part === undefined || part === false) return '';
  return oneLine(String(part)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Whatever is put in is text, unless this made it. */
const markup = (strings: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(String.raw({raw: strings}, ...parts.map(escape)));

const time = (at: string) => markup`<time datetime="${at}">${at.slice(0, 19).replace('T', ' ')}</time>`;
const list = (items: string[]) => markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
const fact = (label: string, value: Part) => !!value && markup`<dt>${label}</dt><dd>${value}</dd>`;
const badge = (word: string, tone: string) => markup`<span class="badge ${tone}">${word.replaceAll('_', ' ')}</span>`;

function claimSection(claim: JudgedClaim) {
  const {state, status, execution, changed, check} = claim;
  const tone = isSupported(state) ? 'good' : isFinding(claim) ? 'bad' : 'plain';
  return markup`<article class="${tone}">
<h3>${claim.claim} ${badge(state, tone)}</h3>
<p>${claim.meaning}</p>
<dl>
${fact('Claim', markup`<code>${claim.id}</code>, ${status}${claim.event && ', about a moment'}, made ${time(claim.declared_at)}`)}
${fact('Check', check && describeCondition(check))}
${fact(execution?.passed ? 'Passed' : 'Failed', execution && time(execution.at))}
${fact('Page', execution?.url ?? claim.site)}
${fact('Found', execution?.actual)}
${fact('Since then', !!changed.length && list(changed))}
${fact('To check again', check && markup`<code>${claim.reproduce}</code>`)}
</dl>
</article>`;
}

function recordRow(entry: Entry, index: number, all: Entry[]) {
  const {at, kind, command, target, verdict, reason, code, decision, message, changes = [], requests = [], url} = entry;
  const isDoubtful = /unknown|no_effect/.test(verdict ?? '') || (entry.next ?? 'proceed') !== 'proceed';
  const tone = entry.ok === false || isDoubtful ? 'bad' : kind === 'decision' ? 'plain' : 'good';
  const sent = requests.map(({method, url: to, status, error}) => `${method} ${to} ${status ?? error ?? ''}`);
  const seen = [...changes, ...sent];
  return markup`<tr>
<td>${time(at)}</td>
<td><b>${command ?? 'user'}</b> ${target} ${inputOf(entry)}${url !== all[index - 1]?.url && markup`<small>${url}</small>`}</td>
<td>${badge(verdict ?? code ?? decision ?? 'ok', tone)} ${reason?.replaceAll('_', ' ')} ${message}
${!!seen.length && markup`<details><summary>What the page did</summary>${list(seen)}</details>`}</td>
</tr>`;
}

const TREES = {
  clean: 'The open page has not changed since a check last ran on it.',
  dirty: 'The open page has changed since a check last ran on it.',
  unknown: 'No open page could be asked.',
};

function reportPage(report: EvidenceReport, {entries, cursor}: HistoryPage): string {
  const {agent, claims, subject, presented, satisfied} = report;
  const done = entries.filter(({kind}) => kind !== 'reading').reverse();
  const page = markup`<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evidence for ${agent}</title>
<style>${new Markup(REPORT_STYLE)}</style>
</head>
<body><main>
<h1>Evidence for ${agent}</h1>
<p class="verdict ${satisfied ? 'good' : 'bad'}">${verdictOn(report)}</p>
<p>Judged ${time(new Date().toISOString())}. All times are UTC. ${TREES[presented.tree]}
The agent wrote each claim and chose its check: read the check to see how much it proves.</p>
${!subject.complete && markup`<h2>Records that cannot be read</h2>${list(subject.excluded)}<p>${report.hint}</p>`}
<h2>What was claimed</h2>
${claims.length ? findingsFirst(claims).map(claimSection) : markup`<p>Nothing.</p>`}
<h2>What was done</h2>
<p>Actions, checks and the user's decisions, oldest first, on sites to which the agent still has access.
${!!cursor && `Only the latest ${MOST_RECORDS} records were looked at.`}</p>
${done.length ? markup`<table><thead><tr><th>Time</th><th>Call</th><th>Outcome</th></tr></thead><tbody>${done.map(recordRow)}</tbody></table>` : markup`<p>Nothing.</p>`}
</main></body>
</html>
`;
  return OPENING + page.text;
}

function isReport(path: string): boolean {
  try {
    const file = openSync(path, 'r');
    const start = bytesAt(file, 0, OPENING.length);
    closeSync(file);
    return start.toString() === OPENING;
  } catch {
    return false;
  }
}

/** It takes the place of an earlier report, and of no other file. */
export async function writeReport(given: string, report: EvidenceReport, read: ReadPage): Promise<string> {
  const path = outputPath(given, ['html', 'htm']);
  const page = reportPage(report, await read({by: report.agent, limit: MOST_RECORDS}));
  if (isReport(path)) replaceFile(path, page);
  else await writeNew(path, [page]);
  return path;
}
