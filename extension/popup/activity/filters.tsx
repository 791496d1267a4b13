import type {ActivityPage, Choices, Filter} from '../../../shared/ledger/rows/types';
import {Icon} from '../icons';
import {Search, shortSite} from '../parts';
import {dateWords} from '../time';

const PERIODS = new Map([
  ['hour', 'Last hour'],
  ['today', 'Today'],
  ['week', 'Last 7 days'],
]);

interface ChoiceProps {
  label: string;
  any: string;
  value?: string;
  choices: Choices;
  wordsFor?: (value: string) => string;
  choose: (value?: string) => void;
}

function Choice({label, any, value = '', choices, wordsFor = String, choose}: ChoiceProps) {
  const isListed = !value || choices.some(([each]) => each === value);
  const options: Choices = isListed ? choices : [[value, 0], ...choices];
  return (
    <select
      aria-label={label}
      class={value && 'chosen'}
      value={value}
      onChange={({currentTarget}) => choose(currentTarget.value || undefined)}
    >
      <option value="">{any}</option>
      {options.map(([each, count]) => (
        <option key={each} value={each}>
          {wordsFor(each)} ({count})
        </option>
      ))}
    </select>
  );
}

const byName = (choices: Choices) => choices.toSorted(([a], [b]) => (a < b ? -1 : 1));
const timeWords = (time: string) => PERIODS.get(time) ?? dateWords(new Date(`${time}T12:00`));

function periodsThenDays(times: Choices): Choices {
  const periods = [...PERIODS.keys()].flatMap((period) => times.filter(([time]) => time === period));
  return [...periods, ...byName(times.filter(([time]) => !PERIODS.has(time))).reverse()];
}

interface Props extends Pick<ActivityPage, 'choices' | 'isPartial'> {
  filter: Filter;
  oldestFirst?: boolean;
  change: (filter: Filter, oldestFirst?: boolean) => void;
}

export function Filters({filter, oldestFirst, choices, isPartial, change}: Props) {
  const set = (part: Filter) => change({...filter, ...part}, oldestFirst);
  return (
    <div class="filters" role="search">
      <div class="filter-line">
        <Search label="Search activity" value={filter.search ?? ''} onSearch={(search) => set({search})} />
        <button
          class={choices.problems ? 'has-problems' : ''}
          aria-pressed={!!filter.onlyProblems}
          onClick={() => set({onlyProblems: !filter.onlyProblems})}
        >
          Problems ({isPartial ? '…' : choices.problems})
        </button>
      </div>
      <div class="filter-line">
        <Choice
          label="Filter by agent"
          any="All agents"
          value={filter.agent}
          choices={byName(choices.agents)}
          choose={(agent) => set({agent})}
        />
        <Choice
          label="Filter by site"
          any="All sites"
          value={filter.site}
          choices={byName(choices.sites)}
          wordsFor={shortSite}
          choose={(site) => set({site})}
        />
        <Choice
          label="Filter by time"
          any="Any time"
          value={filter.time}
          choices={periodsThenDays(choices.times)}
          wordsFor={timeWords}
          choose={(time) => set({time})}
        />
        <button
          class="icon"
          aria-label="Oldest first"
          title="Oldest first"
          aria-pressed={!!oldestFirst}
          onClick={() => change(filter, !oldestFirst)}
        >
          <Icon name="order" />
        </button>
      </div>
    </div>
  );
}
