// The command table: all that an agent can ask for, and how far each reaches.
import {useEffect, useState} from 'preact/hooks';
import type {Result} from '../../shared/commands/results';
import {fold} from '../../shared/text';
import {Empty, Level, Search, Values} from './parts';
import {askWorker} from './worker';

type Command = Result<'commands'>['commands'][number];

function CommandLine({name, summary, level, args}: Command) {
  const {properties = {}} = args as {properties?: Record<string, {description?: string}>};
  return (
    <li>
      <details>
        <summary>
          <span class="spread">
            <code>{name}</code>
            <Level level={level} />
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
  const found = commands?.filter(({name, summary}) => fold(`${name} ${summary}`).includes(fold(search)));
  return (
    <>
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
