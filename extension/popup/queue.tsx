// What needs the user: a site's first visit, a call that waits for a yes, a tab that waits for their hands.
import {useEffect, useState} from 'preact/hooks';
import type {PopupState} from '../../shared/popup/messages';
import type {Answer, Question} from '../../shared/consent/question';
import {AccessChoice, ActionChoice, HandoverChoice} from './choices';
import {Level, Site, Target, Time, Values} from './parts';
import {POWER_WORDS} from './wording';
import {order} from './worker';

/** A card that has just slid under the pointer must not take a click that was meant for another. */
const ARMING_MS = 400;
const MOST_DRAWN = 20;

function useArmed(place: number): boolean {
  const [armedAt, arm] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => arm(place), ARMING_MS);
    return () => clearTimeout(timer);
  }, [place]);
  return armedAt === place;
}

function Headline({kind, command, element, destination}: Question) {
  if (kind === 'site') return <>Wants to use this site</>;
  if (kind === 'handover') return <>Needs you in its tab</>;
  return (
    <>
      <code>{command}</code> {element && <Target element={element} />}
      {destination && (
        <>
          {' '}
          to <Target element={destination} />
        </>
      )}
    </>
  );
}

function Particulars({element, args, fields = [], form, message, power, carriesFrom, predatesBlock}: Question) {
  const context = element?.context && element.context !== 'form' ? [{name: 'in', value: element.context}] : [];
  return (
    <>
      {message && <blockquote>{message}</blockquote>}
      <Values values={[...context, ...args, ...(form ? [{name: 'sends', value: form}] : [])]} />
      {fields.length > 0 && <h4>{form ? 'The form holds' : 'Fields near it hold'}</h4>}
      <Values values={fields} />
      {(power ?? carriesFrom) && (
        <p class="warning">
          {POWER_WORDS[power ?? 'address'].warning}
          {carriesFrom && ` It could carry what it has read on ${carriesFrom.join(', ')}.`}
        </p>
      )}
      {predatesBlock && (
        <p class="warning">
          This page loaded before draft access blocked its writes, and may still send through an open socket. Once it is
          reloaded you are not asked.
        </p>
      )}
    </>
  );
}

function Card({question, place, isBlocked}: {question: Question; place: number; isBlocked: boolean}) {
  const {id, kind, agent, origin, level, tab, at, isAwaited} = question;
  const [note, setNote] = useState('');
  const reply = (answer: Answer) => order('answer', {id, answer: {...answer, note: note.trim() || undefined}});
  const choosing = {question, reply, isArmed: useArmed(place)};
  return (
    <article class="card question" aria-labelledby={`question-${id}`}>
      <div class="spread muted">
        <span>
          <bdi class="agent">{agent}</bdi> on <Site origin={origin} />
        </span>
        {kind === 'action' ? <Level level={level} /> : <Time at={at} />}
      </div>
      <div class="spread">
        <h3 id={`question-${id}`}>
          <Headline {...question} />
        </h3>
        {tab && (
          <button class="link" onClick={() => order('show', {tab, question: id})}>
            {question.element ? 'Show in page' : 'Go to tab'}
          </button>
        )}
      </div>
      <Particulars {...question} />
      {kind === 'site' && <AccessChoice {...choosing} />}
      {kind === 'action' && <ActionChoice {...choosing} />}
      {kind === 'handover' && <HandoverChoice {...choosing} isBlocked={isBlocked} />}
      <div class="buttons">
        <input
          aria-label="Note to the agent"
          placeholder={
            kind === 'handover' ? 'Note to the agent (optional)' : 'Reason, which the agent is told (optional)'
          }
          maxLength={1000}
          value={note}
          onInput={({currentTarget}) => setNote(currentTarget.value)}
        />
        <button class="danger" onClick={() => reply({allow: false})}>
          {kind === 'handover' ? 'Decline' : 'Deny'}
        </button>
      </div>
      {!isAwaited && <p class="muted">The agent has stopped waiting. Your answer is kept for when it asks again.</p>}
    </article>
  );
}

export function Queue({questions, tabs}: PopupState) {
  if (!questions.length) return null;
  const drawn = questions.slice(0, MOST_DRAWN);
  return (
    <section class="queue" aria-labelledby="queue-title">
      <h2 id="queue-title">Needs you{questions.length > 1 && ` (${questions.length})`}</h2>
      {drawn.map((question, index) => (
        <Card
          key={question.id}
          question={question}
          place={index}
          isBlocked={tabs.some(({id, isBlocked}) => id === question.tab && isBlocked)}
        />
      ))}
      {questions.length > drawn.length && (
        <p class="muted">{questions.length - drawn.length} more wait behind these.</p>
      )}
    </section>
  );
}
