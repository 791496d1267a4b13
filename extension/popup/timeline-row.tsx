// One line of the timeline, which opens to what was seen.
import {useState} from 'preact/hooks';
import type {Decision} from '../../shared/ledger/activity';
import type {ErrorCode} from '../../shared/request/failure';
import {inPlainText, namedArgs} from '../../shared/consent/named-args';
import type {TimelineRow} from '../../shared/popup/messages';
import type {NamedValue} from '../../shared/consent/question';
import type {Body, Reading} from '../../shared/request/read-reply';
import type {Verdict} from '../../shared/action/report';
import {Level, Site, Target, Time, Values, Word, type Tone} from './parts';

type CallRow = Exclude<TimelineRow, Decision>;

const VERDICT_TONES: Record<Verdict, Tone> = {
  changed: 'good',
  navigated: 'good',
  unchanged: 'plain',
  not_checked: 'plain',
  no_effect: 'warn',
  unknown: 'warn',
  intercepted: 'bad',
  not_kept: 'bad',
};
const CODE_TONES: Record<ErrorCode, Tone> = {
  STALE_REF: 'warn',
  NOT_FOUND: 'warn',
  AMBIGUOUS: 'warn',
  NOT_ACTIONABLE: 'warn',
  TIMEOUT: 'warn',
  ASSERTION_FAILED: 'bad',
  PERM_DENIED: 'bad',
  ABORTED: 'bad',
  PROTOCOL: 'bad',
  INTERNAL: 'bad',
};

function Outcome({reading}: {reading: Reading}) {
  if (reading.outcome === 'unreadable') return <span class="chip warn">unreadable</span>;
  const {verdict, next} = reading.body;
  const isOwnRefusal = verdict === 'intercepted' || verdict === 'not_kept';
  if (reading.outcome === 'refusal' && !isOwnRefusal) return <Word word={reading.code} tones={CODE_TONES} />;
  if (verdict === undefined) return <span class="chip plain">done</span>;
  // A change that came with a failed write is no success.
  const doubts: Record<string, Tone> =
    next === 'proceed' ? {} : {changed: 'warn', navigated: 'warn', unchanged: 'warn'};
  return <Word word={verdict} tones={{...VERDICT_TONES, ...doubts}} />;
}

/** The most telling line, for a row that is closed. */
function gistOf(reading: Reading): string | undefined {
  if (reading.outcome === 'unreadable') return reading.problem;
  if (reading.outcome === 'refusal') return reading.message;
  const {next, hint, changes, actual} = reading.body;
  return (next === 'proceed' ? undefined : hint) ?? changes?.[0] ?? (typeof actual === 'string' ? actual : undefined);
}

function Lines({title, lines}: {title: string; lines?: string[]}) {
  if (!lines?.length) return null;
  const toneOf = (line: string) => ({'+': 'added', '-': 'removed'})[line.charAt(0)];
  return (
    <>
      <h3>{title}</h3>
      <ul class="lines">
        {lines.map((line, index) => (
          <li key={index} class={toneOf(line)}>
            {line}
          </li>
        ))}
      </ul>
    </>
  );
}

function factsOf({args, url, destination}: CallRow, body: Body): NamedValue[] {
  const {verdict, reason, sent, next, blocker, dialog, download, path, note, expected, actual} = body;
  const seen = Object.entries({
    verdict: verdict && `${verdict} (${reason})`,
    sent: sent === undefined ? sent : sent ? 'yes' : 'no',
    next,
    page: url,
    arrived: body.url === url ? undefined : body.url,
    blocker,
    dialog: dialog?.message,
    to: destination && `${destination.role} ${destination.name}`,
    download: download?.path ?? download?.url,
    file: path,
    note,
    expected,
    actual,
  });
  const known = seen.flatMap(([name, value]) => (value === undefined ? [] : {name, value: inPlainText(value)}));
  return [...known, ...namedArgs(args).filter(({name}) => name !== 'url')];
}

function Details({row}: {row: CallRow}) {
  const {reading, level} = row;
  if (reading.outcome === 'unreadable') return <p class="warning">This reply cannot be read. {reading.problem}</p>;
  const {body, duration_ms} = reading;
  const hint = body.hint ?? (reading.outcome === 'refusal' ? reading.hint : undefined);
  const requests = body.requests?.map(({method, url, status, error}) => `${method} ${url} → ${error ?? status ?? ''}`);
  return (
    <>
      {reading.outcome === 'refusal' && <p>{reading.message}</p>}
      {hint && <p class="warning">{hint}</p>}
      <Lines title="Changes" lines={body.changes} />
      <Lines title="Requests" lines={requests} />
      <Lines title="Errors" lines={body.errors} />
      <Lines title="Still pending" lines={body.pending} />
      <Lines title="Changed, perhaps by itself" lines={body.unattributed} />
      <Lines title="After the previous action" lines={body.late} />
      <Values values={factsOf(row, body)} />
      <p class="muted">
        {level && <Level level={level} />} Took {duration_ms} ms
      </p>
    </>
  );
}

function CallLine({row}: {row: CallRow}) {
  const [isOpen, setOpen] = useState(false);
  const {command, element, target, url = '', agent, at, reading} = row;
  const origin = row.origin ?? URL.parse(url)?.origin;
  const gist = gistOf(reading);
  // Rows come in the order in which they ended.
  const endedAt = at + (reading.outcome === 'unreadable' ? 0 : reading.duration_ms);
  return (
    <details onToggle={({currentTarget}) => setOpen(currentTarget.open)}>
      <summary>
        <span class="spread">
          <span class="clipped deed">
            <code>{command}</code>{' '}
            {element ? (
              <Target element={element} />
            ) : (
              <bdi>{target ?? (command === 'open' && url.replace(/^https:\/\//, ''))}</bdi>
            )}
          </span>
          <Outcome reading={reading} />
        </span>
        {gist && !isOpen && <span class="clipped gist">{gist.replace(/^([-+~] )@e\d+ /, '$1')}</span>}
        <span class="spread muted">
          <span class="clipped">
            <bdi>{agent}</bdi>
            {origin?.startsWith('http') && (
              <>
                {' '}
                on <Site origin={origin} />
              </>
            )}
          </span>
          <Time at={endedAt} />
        </span>
      </summary>
      <div class="opened">{isOpen && <Details row={row} />}</div>
    </details>
  );
}

export function Row({row}: {row: TimelineRow}) {
  if (!('decision' in row)) {
    return (
      <li>
        <CallLine row={row} />
      </li>
    );
  }
  return (
    <li class="decision spread muted">
      <span>{row.summary}</span>
      <Time at={row.at} />
    </li>
  );
}
