// What a question's card says of the call or the request: what is at stake, all that would be sent, and any warning.
import {useState} from 'preact/hooks';
import type {Level} from '../../../shared/commands/define';
import type {NamedValue, Question} from '../../../shared/consent/question';
import {count} from '../../../shared/text';
import {Time} from '../parts';
import {POWER_WORDS} from '../wording';

/** The fields beyond these are folded away, so that the buttons stay in sight. */
const MOST_UNFOLDED = 12;
/** A value of this many characters or lines may scroll, which the keyboard must be able to do. */
const LONG = {chars: 300, lines: 8};

const LEVEL_MEANINGS: Partial<Record<Level, string>> = {
  local_state: 'This changes only the page, unless the site saves as you type.',
  external: 'This can have an external effect: it may send, change or delete something.',
};

function ValueList({values, isUnmasked}: {values: NamedValue[]; isUnmasked: boolean}) {
  if (!values.length) return null;
  return (
    <dl class="values">
      {values.map(({name, value, unmasked = value}, index) => {
        const text = isUnmasked ? unmasked : value;
        const isLong = text.length > LONG.chars || text.split('\n').length > LONG.lines;
        return (
          <div key={index}>
            <dt>{isLong ? `${name} (${count(text.length, 'character')})` : name}</dt>
            <dd class={isLong ? 'long' : undefined} tabIndex={isLong ? 0 : undefined}>
              {text}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** What a person typed or chose comes first, then the page's hidden fields. Empty ones are always folded. */
function Fields({title, fields, isUnmasked}: {title: string; fields: NamedValue[]; isUnmasked: boolean}) {
  if (!fields.length) return null;
  const filled = fields.filter(({value}) => value).toSorted((a, b) => Number(!!a.isHidden) - Number(!!b.isHidden));
  const folded = [...filled.slice(MOST_UNFOLDED), ...fields.filter(({value}) => !value)];
  return (
    <>
      <h4>{title}</h4>
      <ValueList values={filled.slice(0, MOST_UNFOLDED)} isUnmasked={isUnmasked} />
      {folded.length > 0 && (
        <details>
          <summary>{count(folded.length, 'more field')}</summary>
          <ValueList values={folded} isUnmasked={isUnmasked} />
        </details>
      )}
    </>
  );
}

function Warnings({power, carriesFrom, predatesBlock, leavesUsersPage, writingLink, sentBeforeAt}: Question) {
  return (
    <>
      {(power ?? carriesFrom) && (
        <p class="warning">
          {POWER_WORDS[power ?? 'address'].warning}
          {carriesFrom && ` It could carry what it has read on ${carriesFrom.join(', ')}.`}
        </p>
      )}
      {predatesBlock && (
        <p class="warning">
          This page loaded before its writes were blocked, and may still send through an open socket. Once it is
          reloaded you are not asked.
        </p>
      )}
      {writingLink && <p class="warning">Opening this address probably changes something: {writingLink}</p>}
      {leavesUsersPage && <p class="warning">You handed this tab over. What you have not saved in it will be lost.</p>}
      {sentBeforeAt && (
        <p class="warning">
          You allowed the very same request at <Time at={sentBeforeAt} />. This would send it again.
        </p>
      )}
    </>
  );
}

export function Particulars(question: Question) {
  const {kind, level, element, stakes = [], args, fields = [], sends, message, leavesUsersPage} = question;
  const [isUnmasked, setUnmasked] = useState(false);
  const hasContext = !stakes.length && !!element?.context && element.context !== 'form';
  const values = [...(hasContext ? [{name: 'in', value: element.context ?? ''}] : stakes), ...args, sends ?? []].flat();
  const title = kind === 'write' ? 'The request holds' : sends ? 'The form holds' : 'Fields near it hold';
  const meaning = kind === 'action' && !leavesUsersPage && LEVEL_MEANINGS[level];
  return (
    <>
      {message && <blockquote>{message}</blockquote>}
      {meaning && <p class="muted">{meaning}</p>}
      <ValueList values={values} isUnmasked={isUnmasked} />
      <Fields title={title} fields={fields} isUnmasked={isUnmasked} />
      {[...values, ...fields].some(({unmasked}) => unmasked) && (
        <button class="link" onClick={() => setUnmasked(!isUnmasked)}>
          {isUnmasked ? 'Mask the values again' : 'Show the masked values'}
        </button>
      )}
      <Warnings {...question} />
    </>
  );
}
