// The bar with Stop, and the notices about anything that keeps agents from working.
import {useEffect, useState} from 'preact/hooks';
import browser from 'webextension-polyfill';
import type {Connection, PopupState} from '../../shared/popup/messages';
import {count} from '../../shared/text';
import icon from '../icons/icon.svg';
import {Icon, type IconName} from './icons';
import {IN_PACKAGE} from './installation';
import {ShellCommand, Time} from './parts';
import {showQuestions} from './reveal-questions';
import {on, order} from './worker';

async function openPanel() {
  await chrome.sidePanel.open({windowId: (await browser.windows.getCurrent()).id ?? 0});
  close();
}

const openTab = () => browser.tabs.create({url: `${location.pathname}?as=tab`});

function IconButton({label, name, run}: {label: string; name: IconName; run: () => Promise<unknown>}) {
  return (
    <button class="icon" aria-label={label} title={label} onClick={() => void run()}>
      <Icon name={name} />
    </button>
  );
}

function statusOf({stopped, connection, agents, questions}: PopupState): [words: string, tone: string] {
  if (stopped) return ['Stopped', 'bad'];
  if (!connection.connected) return ['Not connected', 'bad'];
  if (questions.length) return [count(questions.length, 'question'), 'warn'];
  return [agents.some(({running}) => running.length) ? 'Working' : 'Ready', 'good'];
}

/** The user can change them, and Chrome leaves out one that is taken. */
function useStopKeys(): string {
  const [keys, setKeys] = useState('');
  useEffect(() => {
    void chrome.commands.getAll().then((commands) => {
      const stops = commands.filter(({name, shortcut}) => name?.startsWith('stop') && shortcut);
      setKeys(stops.map(({shortcut}) => shortcut).join(' or '));
    });
  }, []);
  return keys;
}

export function Header({state, shownAs}: {state: PopupState; shownAs: string}) {
  const [words, tone] = statusOf(state);
  const keys = useStopKeys();
  return (
    <header>
      <img src={icon} alt="" width="22" height="22" />
      <h1>tabwitness</h1>
      <span class={`status ${tone}`}>
        {tone === 'warn' ? (
          <button class="link" onClick={showQuestions}>
            {words}
          </button>
        ) : (
          words
        )}
      </span>
      {shownAs === 'popup' && <IconButton label="Open in the side panel" name="panel" run={openPanel} />}
      {shownAs !== 'tab' && <IconButton label="Open in a tab" name="tab" run={openTab} />}
      {/* Resume is elsewhere, so that pressing Stop twice cannot undo it. */}
      <button
        class="danger"
        title={`Stop every agent${keys && ` (${keys})`}`}
        disabled={!!state.stopped}
        onClick={() => order('stop', null)}
      >
        Stop
      </button>
    </header>
  );
}

function HostNotice({connected, error, version}: Connection) {
  const own = browser.runtime.getManifest().version;
  if (!connected) {
    return (
      <div class="notice bad">
        <strong>Agents cannot reach this browser</strong>
        <p>The program that connects them is not running. Run this in a terminal, and it starts by itself:</p>
        <ShellCommand args="install" />
        {error && <p class="muted">Chrome says: {error}</p>}
      </div>
    );
  }
  if (!version || version === own) return null;
  const isHostOlder = version.localeCompare(own, 'en', {numeric: true}) < 0;
  return (
    <div class="notice warn">
      <strong>Update the {isHostOlder ? 'host' : 'extension'}</strong>
      <p>
        The host is version {version} and the extension is {own}.{' '}
        {isHostOlder
          ? `Run this in the folder of tabwitness ${own}, then restart the browser:`
          : 'Reload or update it at chrome://extensions.'}
      </p>
      {isHostOlder && (
        <div class="shell">
          <code>{IN_PACKAGE} install</code>
        </div>
      )}
    </div>
  );
}

export function Notices({stopped, connection, isolated, policyProblem}: PopupState) {
  const [problem, setProblem] = useState('');
  useEffect(() => on('problem', setProblem), []);
  return (
    <div class="notices" aria-live="polite">
      {problem && <div class="notice bad">That did not work: {problem}.</div>}
      {stopped && (
        <div class="notice bad spread">
          <div>
            <strong>No agent can act</strong>
            <p>
              Stopped by {stopped.by} at <Time at={stopped.at} />. It lasts until you resume.
            </p>
          </div>
          <button onClick={() => order('resume', null)}>Resume</button>
        </div>
      )}
      {(connection.connected || connection.error) && <HostNotice {...connection} />}
      {policyProblem && (
        <div class="notice bad">
          <strong>Update the extension</strong>
          <p>Agents have no access to any site, because {policyProblem}.</p>
        </div>
      )}
      {isolated && <div class="notice">This is an isolated browser: every site is allowed, and nobody is asked.</div>}
    </div>
  );
}
