import {render} from 'preact';
import browser from 'webextension-polyfill';
import type {Activity} from '../../shared/activity';
import {bodyOf} from '../../shared/reply';

interface State {
  connection: {connected: boolean};
  timeline: Activity[];
}

function Popup({connection, timeline}: State) {
  return (
    <main>
      <h1>{connection.connected ? 'Connected' : 'Not connected'}</h1>
      <ol>
        {timeline.map(({id, command, target, reply}) => (
          <li key={id}>
            {command} {target}: {bodyOf(reply).verdict ?? (reply.ok ? 'done' : reply.error.code)}
          </li>
        ))}
      </ol>
    </main>
  );
}

browser.runtime.connect().onMessage.addListener((state) => render(<Popup {...(state as State)} />, document.body));
