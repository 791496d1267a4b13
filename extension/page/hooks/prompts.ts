// Tells the worker when a script raises one of the browser's own prompts.
import {isAppLink, PROMPT_BINDING, TEST_KEY, type Notice, type ScriptPrompt} from '../../../shared/browser/prompts';
import {isOwn, origin} from './causes';
import {addEventListener, Object, Reflect, String} from './natives';
import {prototypeOf, whileInstalled, wrapMethod} from './wrap';

type Tell = (notice: Notice) => void;

const {HTMLAnchorElement, navigator, Notification} = window;
const CHOOSERS = [
  ...['MediaDevices.getDisplayMedia', 'PaymentRequest.show', 'Navigator.share', 'Serial.requestPort'],
  ...['Bluetooth.requestDevice', 'USB.requestDevice', 'HID.requestDevice'],
];

const isUsersClick = () => origin() === 'ambient' && navigator.userActivation.isActive;

/** The print dialog stops the page's scripts, and only a person can close it. */
function withholdPrinting(tell: Tell, owner: Window) {
  wrapMethod(owner, 'print', (proceed) => (isUsersClick() ? proceed() : tell('opened print')));
}

/** The prompt for another app covers the tab until a person answers it, whatever page the tab goes to. */
function withholdAppLinks(tell: Tell) {
  const isWithheld = (url: string) => isAppLink(url) && !isUsersClick();
  const withhold = (event: Event, url: string) => {
    if (!isWithheld(url) || !event.cancelable || event.defaultPrevented) return;
    event.preventDefault();
    tell('opened app_link');
  };
  const {signal} = whileInstalled;
  window.navigation.addEventListener('navigate', (event) => withhold(event, event.destination.url), {signal});

  // What opens in a new tab raises no navigate event here.
  const onClick = (event: Event) => {
    const link = event.composedPath().find((each) => each instanceof HTMLAnchorElement);
    if (link?.target) withhold(event, link.href);
  };
  addEventListener('click', onClick, {signal});
  wrapMethod(window, 'open', (proceed, [url]) => {
    if (!isWithheld(String(url))) return proceed();
    tell('opened app_link');
    return null;
  });
}

/** The prompt is open until the promise settles. The page gets a new one, so a rejection is still its to handle. */
function untilSettled(tell: Tell, name: ScriptPrompt, result: unknown) {
  tell(`opened ${name}`);
  return (result as Promise<unknown> | undefined)?.finally(() => tell(`closed ${name}`));
}

function followPermissions(tell: Tell) {
  const asking = (name: ScriptPrompt, proceed: () => unknown) => {
    if (!isOwn()) return proceed();
    const closed = () => tell(`closed ${name}`);
    const result = untilSettled(tell, name, proceed());
    // Nobody is asked about a permission that has been granted or denied.
    navigator.permissions
      .query({name: name as PermissionName})
      .then(({state}) => state === 'prompt' || closed(), closed);
    return result;
  };
  for (const method of ['getCurrentPosition', 'watchPosition']) {
    wrapMethod(prototypeOf('Geolocation'), method, (proceed) => {
      const watchId = proceed();
      asking('geolocation', () => undefined);
      return watchId;
    });
  }
  for (const method of ['read', 'readText'])
    wrapMethod(prototypeOf('Clipboard'), method, (proceed) => asking('clipboard-read', proceed));
  wrapMethod(Notification, 'requestPermission', (proceed) => asking('notifications', proceed));
  wrapMethod(prototypeOf('PushManager'), 'subscribe', (proceed) => asking('notifications', proceed));
  wrapMethod(prototypeOf('Navigator'), 'requestMIDIAccess', (proceed) => asking('midi', proceed));
  wrapMethod(prototypeOf('MediaDevices'), 'getUserMedia', (proceed, [wanted]) =>
    asking((wanted as MediaStreamConstraints).video ? 'camera' : 'microphone', proceed),
  );
}

export function followPrompts() {
  const tell = Reflect.get(window, PROMPT_BINDING) as Tell | undefined;
  if (!tell) return;
  Reflect.deleteProperty(window, PROMPT_BINDING);

  const answerTest = (event: KeyboardEvent) => {
    if (event.key !== TEST_KEY) return;
    event.stopImmediatePropagation();
    tell('input arrives');
  };
  addEventListener('keyup', answerTest, whileInstalled);

  withholdAppLinks(tell);
  withholdPrinting(tell, window);
  wrapMethod(prototypeOf('Document'), 'execCommand', (proceed, [command]) => {
    if (String(command).toLowerCase() !== 'print' || isUsersClick()) return proceed();
    tell('opened print');
    return true;
  });
  // A page often writes what is to be printed into a new window, whose dialog would stop both.
  wrapMethod(window, 'open', (proceed) => {
    const opened = proceed() as Window | null;
    if (opened && opened !== window) withholdPrinting(tell, opened);
    return opened;
  });

  for (const method of ['get', 'create']) {
    wrapMethod(prototypeOf('CredentialsContainer'), method, (proceed, [options]) => {
      const {publicKey, mediation} = Object(options) as {publicKey?: object; mediation?: string};
      // A conditional request only adds passkeys to a field's suggestions.
      return publicKey && mediation !== 'conditional' ? untilSettled(tell, 'passkey', proceed()) : proceed();
    });
  }
  for (const [owner = '', method = ''] of CHOOSERS.map((path) => path.split('.')))
    wrapMethod(prototypeOf(owner), method, (proceed) => untilSettled(tell, 'chooser', proceed()));
  followPermissions(tell);
}
