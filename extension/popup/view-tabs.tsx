// The row of tabs. It stays on one line down to the narrowest side panel, where the last ones become icons.
import {useRef} from 'preact/hooks';
import {Icon, type IconName} from './icons';

const NARROW_ICONS: Partial<Record<string, IconName>> = {Commands: 'terminal', Ledger: 'archive'};

interface Props<Name> {
  names: Name[];
  current: Name;
  choose: (name: Name) => void;
}

export function ViewTabs<Name extends string>({names, current, choose}: Props<Name>) {
  const list = useRef<HTMLDivElement>(null);
  const move = ({key}: KeyboardEvent) => {
    const at = names.indexOf(current);
    const to = {ArrowRight: (at + 1) % names.length, ArrowLeft: at - 1, Home: 0, End: -1}[key];
    const name = to === undefined ? undefined : names.at(to);
    if (!name) return;
    choose(name);
    list.current?.querySelector<HTMLElement>(`#tab-${name}`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" ref={list} onKeyDown={move}>
      {names.map((name) => {
        const icon = NARROW_ICONS[name];
        return (
          <button
            key={name}
            id={`tab-${name}`}
            role="tab"
            title={icon && name}
            aria-selected={name === current}
            aria-controls="view"
            tabIndex={name === current ? 0 : -1}
            onClick={() => choose(name)}
          >
            {icon && <Icon name={icon} />}
            <span>{name}</span>
          </button>
        );
      })}
    </div>
  );
}
