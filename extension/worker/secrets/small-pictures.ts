// Keeps a small picture of the page after each write and each problem, for the user to see beside its record.
// It is taken after the reply, while the tab is idle. Secrets are painted over in the bitmap, never in the page.
import {isTelemetry, isWrite} from '../../../shared/action/requests';
import {COMMANDS} from '../../../shared/commands';
import type {Box} from '../../../shared/commands/results';
import type {Intent} from '../../../shared/ledger/activity';
import type {Envelope} from '../../../shared/request/envelope';
import {boxInTab} from '../action/aiming';
import {handoverKey} from '../consent/ownership';
import {isAsked} from '../consent/queue';
import {canRead} from '../consent/reading';
import {runningCalls, stopped} from '../consent/stop';
import {withheldFrom} from '../record/withheld';
import {Call} from '../request/call';
import {Deadline, ignore} from '../request/deadline';
import {askHost} from '../request/host';
import type {Frame} from '../tab/frames';
import type {LoggedRequest} from '../tab/requests';
import type {Tab} from '../tab/tab';
import {base64Of, decodePicture, scaledCanvas} from './bitmaps';
import {coveringFor} from './covering';

/** The next call of a program or a shell script comes sooner than this, and a model's much later. */
const QUIET_MS = 300;
const TAKING_MS = 5000;
const LONGEST_SIDE = 640;
const QUALITY = 0.7;
const MARGIN = 4;

/** For each tab, the record that is owed a picture. */
const owed = new WeakMap<Tab, {id: string; timer?: ReturnType<typeof setTimeout>}>();

const isOwnWrite = (request: LoggedRequest) =>
  isWrite(request) && !isTelemetry({...request, pageUrl: request.documentUrl});

function isWorthPicture({command, sent, tab}: Call, reply: Envelope, since: number): boolean {
  const {acts, group} = COMMANDS[command];
  if (!reply.ok) return (acts || group === 'Check') && reply.error.code !== 'PROTOCOL';
  const hasWritten = tab.requests.all.some((each) => each.startedAt >= since && isOwnWrite(each));
  return acts && ((sent && hasWritten) || reply.data.next !== 'proceed');
}

const isIdle = (tab: Tab) => !runningCalls.values().some(({ownTab}) => ownTab === tab);

const mayLook = ({agent, tab, originOf}: Call) =>
  !stopped &&
  agent.tabs.get(tab.id) === tab &&
  !isAsked(handoverKey(tab)) &&
  tab.session.isAttached &&
  !tab.obstacle() &&
  !tab.main.stuck &&
  canRead(agent, originOf(tab.main));

/** The frame, and those inside it that the agent has already been shown. Any other is covered whole. */
function readableFrames(call: Call, frame: Frame): Frame[] {
  const isReadable = (child: Frame) =>
    frame.owners.has(child.id) && !child.failed && !child.stuck && canRead(call.agent, call.originOf(child));
  const children = call.tab.frames.childrenOf(frame).filter(isReadable);
  return [frame, ...children.flatMap((child) => readableFrames(call, child))];
}

async function secretBoxes(call: Call, frames: Frame[]): Promise<Box[]> {
  const inFrames = frames.map(async (frame) => {
    const covering = await coveringFor(call, frame, frames, withheldFrom(call.agent.name));
    const boxes = await call.page(frame).secretBoxes(covering);
    return Promise.all(boxes.map((box) => boxInTab(call, frame, box)));
  });
  return (await Promise.all(inFrames)).flat();
}

/** Gives up, with nothing, as soon as `isWanted` says no or a secret moves. */
async function takePicture(call: Call, isWanted: () => boolean): Promise<Blob | undefined> {
  const {tab, signal} = call;
  const frames = readableFrames(call, tab.main);
  const look = () => Promise.all([call.page(tab.main).viewport(), secretBoxes(call, frames)]);
  const before = await look();
  if (!isWanted()) return undefined;
  // With a clip or a scale, Chrome would resize the page for a moment.
  const {data} = await tab.session.send('Page.captureScreenshot', {format: 'jpeg', optimizeForSpeed: true}, {signal});
  if (!isWanted() || JSON.stringify(await look()) !== JSON.stringify(before)) return undefined;

  const [viewport, boxes] = before;
  const picture = await decodePicture(data);
  const {canvas, pen} = scaledCanvas(picture, Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height)));
  pen.scale(canvas.width / viewport.width, canvas.height / viewport.height);
  pen.fillStyle = '#888';
  for (const {x, y, width, height} of boxes)
    pen.fillRect(x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
  return canvas.convertToBlob({type: 'image/jpeg', quality: QUALITY});
}

async function keepPicture({agent, tab}: Call, id: string, isLatest: () => boolean) {
  const call = new Call(agent, 'verify', {}, new Deadline(TAKING_MS, new AbortController().signal), tab);
  const isWanted = () => isLatest() && isIdle(tab) && mayLook(call);
  if (!(await askHost('arePicturesOn', null)) || !isWanted()) return;
  call.deadline.start();
  const picture = await takePicture(call, isWanted).finally(() => call.deadline.end());
  if (!picture) return;
  if (isLatest()) owed.delete(tab);
  await askHost('savePicture', {id, content: await base64Of(picture)});
}

/** Called as each call ends. A reading only puts the picture off; after another action it would show the wrong page. */
export function pictureAfter(call: Call, {id, at}: Intent, reply: Envelope) {
  const tab = call.ownTab;
  if (!tab) return;
  const earlier = owed.get(tab);
  clearTimeout(earlier?.timer);
  owed.delete(tab);
  const stillOwed = call.sent || call.command === 'eval' || call.command === 'ask_user' ? undefined : earlier?.id;
  const since = performance.now() - (Date.now() - at);
  const record = isWorthPicture(call, reply, since) ? id : stillOwed;
  if (!record) return;
  const isLatest = (): boolean => owed.get(tab)?.timer === timer;
  // A picture is a help, not a part of the record: a page that will not be pictured is no failure.
  const timer = setTimeout(() => void keepPicture(call, record, isLatest).catch(ignore), QUIET_MS);
  owed.set(tab, {id: record, timer});
}
