// What each agent says it did, and whether that stands.
import {useState} from 'preact/hooks';
import {findingsFirst, isFinding, STATE_WORDS, verdictOn} from '../../../shared/ledger/claims';
import type {ClaimState, EvidenceReport, JudgedClaim} from '../../../shared/ledger/claims';
import {describeCondition} from '../../../shared/ledger/render';
import type {Tone} from '../../../shared/ledger/rows/types';
import {Empty, ShellCommand, Time, Values} from '../parts';
import {askWorker} from '../worker';
import {Unreadable} from './unreadable';
import {useFresh} from '../use-fresh';

const MORE_AGENTS = 5;
const MORE_CLAIMS = 30;
const TONES: Record<ClaimState, Tone> = {
  proven: 'good',
  inputs_unchanged: 'good',
  stale: 'warn',
  failing: 'bad',
  not_run: 'plain',
  no_test: 'plain',
  unrunnable: 'warn',
};

const STATUS_WORDS = {
  guaranteed: 'Guaranteed',
  advisory: 'For your information',
  planned: 'Planned',
  rejected: 'Rejected',
};

function ClaimRow({claim}: {claim: JudgedClaim}) {
  const {id, status, event, state, check, execution, changed} = claim;
  const facts = {
    check: check && describeCondition(check),
    page: execution?.url ?? claim.site,
    found: execution?.actual,
    'since then': changed.join('\n'),
    state,
    id,
  };
  const tone = isFinding(claim) && TONES[state] === 'plain' ? 'warn' : TONES[state];
  return (
    <li>
      <details>
        <summary>
          <span class="spread">
            <bdi>{claim.claim}</bdi>
            <span class={`chip ${tone}`}>{STATE_WORDS[state]}</span>
          </span>
          <span class="spread muted">
            <span class="clipped">
              {STATUS_WORDS[status]}
              {event && ', about a moment'}
            </span>
            <Time at={Date.parse(execution?.at ?? claim.declared_at)} />
          </span>
        </summary>
        <div class="opened">
          <p>{claim.meaning}</p>
          <Values values={Object.entries(facts).flatMap(([name, value]) => (value ? {name, value} : []))} />
          {check && <ShellCommand args={claim.reproduce.replace(/^tabwitness /, '')} />}
        </div>
      </details>
    </li>
  );
}

function AgentClaims({report}: {report: EvidenceReport}) {
  const [most, setMost] = useState(MORE_CLAIMS);
  const claims = findingsFirst(report.claims.toReversed());
  return (
    <section>
      <h3 class="group">
        <bdi>{report.agent}</bdi>: {verdictOn(report)}
      </h3>
      <ul class="rows">
        {claims.slice(0, most).map((claim) => (
          <ClaimRow key={claim.id} claim={claim} />
        ))}
      </ul>
      {claims.length > most && (
        <button class="link" onClick={() => setMost(most + MORE_CLAIMS)}>
          Show more claims
        </button>
      )}
    </section>
  );
}

export function ClaimsView() {
  const [agents, setAgents] = useState(MORE_AGENTS);
  const {data, problem} = useFresh(() => askWorker('claims', {agents}), [agents]);
  if (problem) return <div class="notice bad">The claims could not be read: {problem}.</div>;
  if (!data) return null;
  const [latest] = data.reports;
  return (
    <>
      {latest && <Unreadable excluded={latest.subject.excluded} folder={latest.ledger.path} />}
      {!latest && (
        <Empty title="No agent has made a claim">
          A claim, such as “the order was placed”, appears here with the check that supports it.
        </Empty>
      )}
      {latest && (
        <p class="muted">What agents say they achieved. Each claim is checked against the page again as you look.</p>
      )}
      {data.reports.map((report) => (
        <AgentClaims key={report.agent} report={report} />
      ))}
      {data.more > 0 && (
        <button class="more" onClick={() => setAgents(agents + MORE_AGENTS)}>
          Show earlier agents
        </button>
      )}
    </>
  );
}
