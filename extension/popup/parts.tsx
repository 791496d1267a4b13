// Small pieces that several views share.
import type {ComponentChildren} from 'preact';
import {useState} from 'preact/hooks';
import type {Described} from '../../shared/ledger/activity';
import type {Tone} from '../../shared/ledger/rows/types';
import type {NamedValue} from '../../shared/consent/question';

import {IN_PACKAGE, useInstalledCommand} from './installation';

export {Time} from './time';

/** A word that `tones` does not know is shown as itself, unstyled, so that it cannot pass for one that it does. */
export function Word({word, tones}: {word: string; tones: Record<string, Tone>}) {
  return Object.hasOwn(tones, word) ? (
    <span class={`chip ${tones[word]}`}>{word.replaceAll('_', ' ')}</span>
  ) : (
    <bdi class="unknown-word">{word}</bdi>
  );
}

const LEVEL_TONES = {
  none: 'plain',
  local_state: 'plain',
  external: 'warn',
  process: 'bad',
  by_target: 'plain',
} as const;
export const Level = ({level}: {level: string}) => <Word word={level} tones={LEVEL_TONES} />;

/** Only plain http keeps its scheme, as in the address bar. */
export const shortSite = (origin: string) => origin.replace(/^https:\/\//, '');
export const Site = ({origin}: {origin: string}) => <bdi class="site">{shortSite(origin)}</bdi>;

export function Target({element: {role, name, hint}}: {element: Described}) {
  const words = name || hint;
  return (
    <>
      {role}{' '}
      {words && (
        <q>
          <bdi>{words}</bdi>
        </q>
      )}
    </>
  );
}

export function Values({values}: {values: NamedValue[]}) {
  if (!values.length) return null;
  return (
    <dl class="values">
      {values.map(({name, value}, index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Empty({title, children}: {title: string; children: ComponentChildren}) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Search({label, value, onSearch}: {label: string; value: string; onSearch: (text: string) => void}) {
  return (
    <input
      class="search"
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={({currentTarget}) => onSearch(currentTarget.value)}
    />
  );
}

/** `args` are what follows the command that runs this installation. */
export function ShellCommand({args}: {args: string}) {
  const [isCopied, setCopied] = useState(false);
  const installed = useInstalledCommand();
  if (installed === undefined) return null;
  const command = `${installed ?? IN_PACKAGE} ${args}`;
  return (
    <div class="shell">
      {!installed && <span class="muted">In the folder of the tabwitness package:</span>}
      <code>{command}</code>
      <button onClick={() => void navigator.clipboard.writeText(command).then(() => setCopied(true))}>
        {isCopied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
