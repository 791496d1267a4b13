// What needs the user: a site's first visit, a call or a write that waits for a yes, a tab that waits for their hands.
import {useEffect, useState} from 'preact/hooks';
import type {PopupState} from '../../shared/popup/messages';
import type {Answer, Question} from '../../shared/consent/question';
import {AccessChoice, ActionChoice, HandoverChoice, WriteChoice} from './choices';
import {Site, Target, Time} from './parts';
import {BlockedRequests} from './questions/blocked-requests';
import {Particulars} from './questions/particulars';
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
  if (kind === 'write' && !command) return <>The page wants to send this</>;
  return (
    <>
      {kind === 'write' && 'Wants to send this, after '}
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

function Card({question, place, isBlocked}: {question: Question; place: number; isBlocked: boolean}) {
  const {id, kind, agent, origin, tab, at, isAwaited} = question;
  const [note, setNote] = useState('');
  const reply = (answer: Answer) => order('answer', {id, answer: {...answer, note: note.trim() || undefined}});
  const isArmed = useArmed(place);
  const choosing = {question, reply, isArmed};
  return (
    <article class="card question" aria-labelledby={`question-${id}`}>
      <div class="spread muted">
        <span>
          <bdi class="agent">{agent}</bdi> on <Site origin={origin} />
        </span>
        <Time at={at} />
      </div>
      <div class="spread">
        <h3 id={`question-${id}`}>
          <Headline {...question} />
        </h3>
        {tab && (
          <button class="link" onClick={() => order('show', {tab, question: id})}>
            {question.element && kind === 'action' ? 'Show in page' : 'Go to tab'}
          </button>
        )}
      </div>
      <Particulars {...question} />
      {kind === 'site' && <AccessChoice {...choosing} />}
      {kind === 'action' && <ActionChoice {...choosing} />}
      {kind === 'write' && <WriteChoice {...choosing} />}
      {kind === 'handover' && <HandoverChoice {...choosing} isBlocked={isBlocked} />}
      <div class="buttons">
        <input
          aria-label="Note to the agent"
          placeholder="Note to the agent (optional)"
          maxLength={1000}
          value={note}
          onInput={({currentTarget}) => setNote(currentTarget.value)}
        />
        <button class="danger" disabled={!isArmed} onClick={() => reply({allow: false})}>
          {kind === 'handover' ? 'Decline' : 'Deny'}
        </button>
      </div>
      {!isAwaited && <p class="muted">The agent has stopped waiting. Your answer is kept for when it asks again.</p>}
    </article>
  );
}

function Questions({questions, tabs}: PopupState) {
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

export const Queue = (state: PopupState) => (
  <>
    <Questions {...state} />
    <BlockedRequests requests={state.blockedRequests} />
  </>
);
