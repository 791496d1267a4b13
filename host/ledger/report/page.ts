// One self-contained page, for a person: what was claimed, what supports it, and what was done.
import {findingsFirst, isFinding, isSupported, STATE_WORDS, verdictOn} from '../../../shared/ledger/claims';
import type {EvidenceReport, JudgedClaim} from '../../../shared/ledger/claims';
import {describeCondition} from '../../../shared/ledger/render';
import {shortAddress} from '../../../shared/ledger/rows/phrases';
import {groupRows, summarise, type Group} from '../../../shared/ledger/rows/stretches';
import type {Details} from '../../../shared/ledger/rows/types';
import {count} from '../../../shared/text';
import {badge, fact, list, Markup, markup, time} from './markup';
import {REPORT_STYLE} from './style';
import {MOST_RECORDS, type ReportRow, type Work} from './work';

function claimSection(claim: JudgedClaim) {
  const {state, status, execution, changed, check} = claim;
  const tone = isSupported(state) ? 'good' : isFinding(claim) ? 'bad' : 'plain';
  return markup`<article class="${tone}">
<h3>${claim.claim} ${badge(STATE_WORDS[state], tone)}</h3>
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

const detailsPart = ({lists, facts}: Details) => markup`<details><summary>Details</summary><dl>
${lists.map(({title, lines}) => fact(title, list(lines)))}${facts.map(({name, value}) => fact(name, value))}
</dl></details>`;

function rowItem({row: {at, title, outcome, gist, flowRow}, details, picture}: ReportRow) {
  return markup`<li class="row ${outcome?.tone ?? 'plain'}">
${time(at, {withoutDate: true})}
<div><p>${flowRow && `Row ${flowRow}: `}${title} ${badge(outcome?.words ?? 'The user decided', outcome?.tone ?? 'plain')}</p>
${gist && markup`<small>${gist}</small>`}
${picture && markup`<img src="${picture}" alt="The page just afterwards, with secrets covered">`}
${details && detailsPart(details)}</div>
</li>`;
}

function stretchSection(group: Group<ReportRow>) {
  const {agent, site, from, counts, sent, problems, run} = summarise(group);
  const name = run ? `Flow “${run.flow}”` : agent ? shortAddress(site ?? 'No site') : 'Decisions for every agent';
  const sums = [counts, run?.ranges.map(({words}) => words), sent].flat().filter(Boolean);
  return markup`<section>
<h3>${name} ${problems > 0 && badge(count(problems, 'problem'), 'bad')}</h3>
<small>From ${time(from)} · ${sums.join(' · ')}</small>
<ol>${group.map(rowItem)}</ol>
</section>`;
}

/** Green only if something was promised, all of it is supported, and nothing went wrong on the way. */
function verdictBanner(report: EvidenceReport, {rows, clearedAt}: Work) {
  const problems = rows.filter(({row}) => row.isProblem).length;
  const hasGuarantees = report.claims.some(({status}) => status === 'guaranteed');
  const sentences = [
    verdictOn(report),
    report.satisfied && !hasGuarantees && ' So this page proves nothing about the result.',
    problems > 0 && ` ${count(problems, 'step')} had a problem.`,
    clearedAt && markup` The ledger was cleared at ${time(clearedAt)}, and nothing earlier is known.`,
  ];
  const untroubled = hasGuarantees ? 'good' : 'plain';
  const troubled = hasGuarantees || !problems ? 'warn' : 'bad';
  const tone = !report.satisfied ? 'bad' : problems || clearedAt ? troubled : untroubled;
  return markup`<p class="verdict ${tone}">${sentences}</p>`;
}

function pageSentence({presented: {tree, document}, claims}: EvidenceReport): string {
  if (tree === 'unknown') return 'No open page could be asked.';
  if (tree === 'dirty') return 'The open page has changed since a check last ran in its tab.';
  const wasChecked = claims.some(({execution}) => execution && execution.document === document);
  return wasChecked
    ? 'The open page has not changed since a check last ran on it.'
    : "No claim's check has run on the open page.";
}

export function reportPage(report: EvidenceReport, work: Work): string {
  const {agent, claims, subject} = report;
  const groups = groupRows(work.rows).sort(([a], [b]) => a.row.at - b.row.at);
  return markup`<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evidence for ${agent}</title>
<style>${new Markup(REPORT_STYLE)}</style>
</head>
<body><main>
<h1>Evidence for ${agent}</h1>
${verdictBanner(report, work)}
<p>Judged ${time(Date.now())}. All times are UTC. ${pageSentence(report)}</p>
${!subject.complete && markup`<h2>Records that cannot be read</h2>${list(subject.excluded)}<p>${report.hint}</p>`}
<h2>What was claimed</h2>
<p>${claims.length ? 'The agent wrote each claim and chose its check: read the check to see how much it proves.' : 'Nothing.'}</p>
${findingsFirst(claims).map(claimSection)}
<h2>What was done</h2>
<p>${groups.length ? "Actions, checks and the user's decisions, by site and oldest first." : 'Nothing is on record.'}
${work.closed > 0 && `Left out: ${count(work.closed, 'call')} on sites to which the agent has no access now.`}
${work.isCut && `Only the latest ${MOST_RECORDS} are listed and counted.`}</p>
${groups.map(stretchSection)}
</main></body>
</html>
`.text;
}
