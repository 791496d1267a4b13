// The command table: all that an agent can ask for, and how far each reaches.
import {useEffect, useState} from 'preact/hooks';
import type {Result} from '../../shared/commands/results';
import {fold} from '../../shared/text';
import {Empty, Search, Values} from './parts';
import {askWorker} from './worker';

type Command = Result<'commands'>['commands'][number];

/** What each level lets a command do. */
const REACHES: Partial<Record<string, string>> = {
  none: 'Reads or moves about',
  local_state: 'Edits the page',
  by_target: 'May send data',
  external: 'May send data',
  process: 'Needs extra consent',
};

function CommandLine({name, summary, level, args}: Command) {
  const {properties = {}} = args as {properties?: Record<string, {description?: string}>};
  return (
    <li>
      <details>
        <summary>
          <span class="spread">
            <code>{name}</code>
            <span class="chip" title={`Level: ${level}`}>
              {REACHES[level] ?? level}
            </span>
          </span>
          <span class="muted">{summary}</span>
        </summary>
        <div class="opened">
          <Values
            values={Object.entries(properties).map(([arg, {description = ''}]) => ({name: arg, value: description}))}
          />
        </div>
      </details>
    </li>
  );
}

export function CommandsView() {
  const [commands, setCommands] = useState<Command[]>();
  const [search, setSearch] = useState('');
  useEffect(() => void askWorker('commands', null).then((table) => setCommands(table.commands)), []);
  const words = fold(search).split(' ');
  const found = commands?.filter(({name, summary}) => words.every((word) => fold(`${name} ${summary}`).includes(word)));
  return (
    <>
      <p class="muted">Everything that an agent can ask this browser to do. You do not need to type these.</p>
      <Search label="Search commands" value={search} onSearch={setSearch} />
      {found?.length === 0 && <Empty title="Nothing matches">Search by a command's name or by what it does.</Empty>}
      {[...Map.groupBy(found ?? [], ({group}) => group)].map(([group, own]) => (
        <section key={group}>
          <h3 class="group">{group}</h3>
          <ul class="rows">
            {own.map((command) => (
              <CommandLine key={command.name} {...command} />
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
