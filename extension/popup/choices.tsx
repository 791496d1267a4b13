// The ways to say yes to each kind of question.
import {useState} from 'preact/hooks';
import {ACCESSES, type Access} from '../../shared/consent/policy';
import {GRANTED_MINUTES, type Answer, type Question, type Reach} from '../../shared/consent/question';
import {ACCESS_WORDS, POWER_WORDS} from './wording';
import {order} from './worker';

interface Choosing {
  question: Question;
  reply: (answer: Answer) => void;
  /** Whether a yes may be given yet. */
  isArmed: boolean;
}

const REACH_WORDS: Record<Reach, string> = {
  once: 'Allow once',
  minutes: `For ${GRANTED_MINUTES} minutes`,
  agent: 'For this agent',
  always: 'Always',
  harmless: 'Always send these',
};

function ReachButtons({question: {reaches}, reply, isArmed, access}: Choosing & {access?: Access}) {
  return (
    <div class="buttons">
      {reaches.map((reach, index) => (
        <button
          key={reach}
          class={index ? '' : 'primary'}
          disabled={!isArmed}
          onClick={() => reply({allow: access !== 'never', access, reach})}
        >
          {REACH_WORDS[reach]}
        </button>
      ))}
    </div>
  );
}

export function AccessChoice(choosing: Choosing) {
  const {id} = choosing.question;
  const [access, setAccess] = useState<Access>('review');
  return (
    <>
      <div class="segments" role="radiogroup" aria-label="Access" aria-describedby={`meaning-${id}`}>
        {ACCESSES.map((each) => (
          <label key={each}>
            <input type="radio" name={id} checked={each === access} onChange={() => setAccess(each)} />
            {ACCESS_WORDS[each].name}
          </label>
        ))}
      </div>
      <p class="muted meaning" id={`meaning-${id}`}>
        {ACCESS_WORDS[access].meaning}
      </p>
      <ReachButtons {...choosing} access={access} />
    </>
  );
}

export function ActionChoice(choosing: Choosing) {
  const {reaches, power} = choosing.question;
  return (
    <>
      <ReachButtons {...choosing} />
      {reaches.length > 1 && (
        <p class="muted">
          The others also allow {power ? POWER_WORDS[power].name.toLowerCase() : 'later clicks and submits'} on this
          site.
        </p>
      )}
    </>
  );
}

export function WriteChoice(choosing: Choosing) {
  const {reaches, request} = choosing.question;
  return (
    <>
      <ReachButtons {...choosing} />
      <p class="muted">
        <q>{REACH_WORDS.harmless}</q> suits a search or an autosave, and covers <code>{request}</code>.
        {reaches.includes('minutes') && ` “${REACH_WORDS.minutes}” lets the agent send anything on this site.`}
      </p>
    </>
  );
}

export function HandoverChoice({question: {tab = 0}, reply, isArmed, isBlocked}: Choosing & {isBlocked: boolean}) {
  return (
    <>
      <p class="muted">
        The agent cannot see or touch the tab until you hand it back.
        {isBlocked && ' Its writes stay blocked until you click or type in it.'}
      </p>
      <div class="buttons">
        <button class="primary" disabled={!isArmed} onClick={() => reply({allow: true})}>
          Done, hand it back
        </button>
        {isBlocked && <button onClick={() => order('unblock', {tab})}>Unblock writes</button>}
      </div>
    </>
  );
}
