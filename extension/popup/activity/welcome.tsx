// What a new user sees first.
import {useEffect, useState} from 'preact/hooks';
import {Empty, ShellCommand} from '../parts';

export function Welcome() {
  const [isPinned, setPinned] = useState(true);
  useEffect(() => void chrome.action.getUserSettings().then(({isOnToolbar}) => setPinned(isOnToolbar)), []);
  return (
    <>
      <Empty title="No agent has acted yet">
        What your agents do appears here, with whether it worked. To see an example, run this in a terminal:
        <ShellCommand args="open example.com" />
      </Empty>
      {!isPinned && (
        <div class="notice">
          <strong>Pin tabwitness to the toolbar</strong>
          <p>
            Its icon shows when an agent is waiting for your answer. Press the puzzle piece beside the address bar, then
            the pin.
          </p>
        </div>
      )}
    </>
  );
}
