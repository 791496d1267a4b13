// One call or decision, which opens to what was seen.
import {useEffect, useState} from 'preact/hooks';
import type {Details, Row} from '../../../shared/ledger/rows/types';
import {Icon} from '../icons';
import {Values} from '../parts';
import {Time} from '../time';
import {askWorker} from '../worker';

/** A picture is taken after the action has replied, so a row that has only just come may get one yet. */
const PICTURE_LAG_MS = 2000;

function Picture({id, at}: Row) {
  const [source, setSource] = useState<string | null>(null);
  useEffect(() => {
    const load = () => void askWorker('picture', id).then(setSource, () => setSource(null));
    load();
    const timer = Date.now() - at < PICTURE_LAG_MS ? setTimeout(load, PICTURE_LAG_MS) : undefined;
    return () => clearTimeout(timer);
  }, [id]);
  return source ? <img class="picture" src={source} alt="The page just afterwards, with secrets covered" /> : null;
}

function Lines({title, lines}: Details['lists'][number]) {
  const toneOf = (line: string) => ({'+': 'added', '-': 'removed'})[line.charAt(0)];
  return (
    <div>
      <h4>{title}</h4>
      <ul class="lines">
        {lines.map((line, index) => (
          <li key={index} class={toneOf(line)}>
            {line}
          </li>
        ))}
      </ul>
    </div>
  );
}

interface Props {
  row: Row;
  isOpen: boolean;
  details?: Details;
  toggle: () => void;
}

export function ActivityRow({row, isOpen, details, toggle}: Props) {
  const {kind, title, outcome, gist, flowRow, at} = row;
  if (!outcome) {
    return (
      <li class="entry decision">
        <div class="entry-line">
          <span class="mark" title="Your decision">
            <Icon name="person" />
          </span>
          <span>{title}</span>
          <Time at={at} withoutDate />
        </div>
      </li>
    );
  }
  return (
    <li class={`entry ${kind} ${outcome.tone}`}>
      <button class="entry-line" aria-expanded={isOpen} onClick={toggle}>
        <span class="mark">
          <Icon name={outcome.tone} />
        </span>
        <span class="title">{title}</span>
        <Time at={at} withoutDate />
        <span class="result">
          {flowRow && `Row ${flowRow} · `}
          <b class="outcome">{outcome.words}</b>
          {gist && ` · ${gist}`}
        </span>
      </button>
      {isOpen && details && (
        <div class="opened">
          <Picture {...row} />
          {details.lists.map((list) => (
            <Lines key={list.title} {...list} />
          ))}
          <Values values={details.facts} />
        </div>
      )}
    </li>
  );
}
