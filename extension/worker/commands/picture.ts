// `screenshot` and `pdf`. Secrets, and frames that the agent may not read, are painted over first.
import {Failure} from '../../../shared/request/failure';
import {formatLine} from '../../../shared/view/outline';
import type {Box} from '../../../shared/commands/results';
import {boxInTab} from '../action/aiming';
import type {Call, Handler} from '../request/call';
import {subjectOf} from '../view/cursors';
import {abortable, ignore} from '../request/deadline';
import {askHost} from '../request/host';
import {inWords, locate} from '../view/locate';
import {showRef} from '../view/refs';
import {visibleFrames, type VisibleFrames} from '../view/visible-frames';

/** Chrome cannot draw a taller picture. */
const MOST_PIXELS = 16_000;

async function whileConcealed<Result>(call: Call, work: (frames: VisibleFrames) => Promise<Result>): Promise<Result> {
  const visible = await visibleFrames(call);
  const frames = visible.scopes.map(({frame}) => frame);
  const ids = frames.map(({id}) => id);
  try {
    await Promise.all(frames.map((frame) => call.page(frame).conceal(ids)));
    const result = await work(visible);
    if (frames.some(({alive}) => !alive))
      throw new Failure('STALE_REF', 'the page changed while its picture was taken', {hint: 'Try again.'});
    return result;
  } finally {
    for (const frame of frames) void call.page(frame, AbortSignal.timeout(5000)).reveal().catch(ignore);
  }
}

const save = (call: Call, name: string, content: string) =>
  abortable(askHost('saveFile', {name, content, encoding: 'base64'}), call.signal);

async function labelsIn(call: Call, {scopes}: VisibleFrames, wholePage: boolean) {
  const labels = [];
  for (const {frame} of scopes) {
    for (const {shown, box, ...line} of await call.page(frame).labelled(wholePage)) {
      labels.push({ref: showRef(call.tab, frame, shown), line, box: await boxInTab(call, frame, box)});
    }
  }
  return labels;
}

/** `area` is what the picture shows, in the same coordinates as the labels' boxes. */
async function drawLabels(picture: ImageBitmap, area: Box, labels: {ref: string; box: Box}[]): Promise<string> {
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.drawImage(picture, 0, 0);
  pen.scale(picture.width / area.width, picture.height / area.height);
  Object.assign(pen, {font: 'bold 11px sans-serif', textBaseline: 'top', strokeStyle: '#c2185b'});
  for (const {ref, box} of labels) {
    const [x, y] = [box.x - area.x, box.y - area.y];
    const top = Math.max(0, y - 11);
    pen.strokeRect(x, y, box.width, box.height);
    pen.fillStyle = '#c2185b';
    pen.fillRect(x, top, pen.measureText(ref).width + 4, 13);
    pen.fillStyle = '#fff';
    pen.fillText(ref, x + 2, top + 1);
  }
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob());
  await new Promise((done) => (reader.onload = done));
  return (reader.result as string).replace(/^.*?,/, '');
}

/** The part to picture, in the viewport's coordinates. */
async function areaOf(call: Call<'screenshot'>) {
  const {target, within, full} = call.args;
  const element = target && (await locate(call, {target, within}, 'any'));
  if (element) await call.page(element.frame).bringIntoView(element.handle, 'nearest');
  const viewport = await call.page(await call.document()).viewport();
  const {width, height, scrollX, scrollY, scrollWidth, scrollHeight} = viewport;
  if (!element)
    return {
      viewport,
      area: full ? {x: -scrollX, y: -scrollY, width: scrollWidth, height: scrollHeight} : {x: 0, y: 0, width, height},
    };
  const area = await boxInTab(call, element.frame, (await call.page(element.frame).details(element.handle)).box);
  if (area.width < 1 || area.height < 1) throw new Failure('NOT_ACTIONABLE', `${inWords(element)} is hidden`);
  return {viewport, area};
}

export const screenshot: Handler<'screenshot'> = async (call) => {
  const {tab, signal, args} = call;
  const {viewport, area} = await areaOf(call);
  const isCut = area.height > MOST_PIXELS || area.width > MOST_PIXELS;
  Object.assign(area, {width: Math.min(area.width, MOST_PIXELS), height: Math.min(area.height, MOST_PIXELS)});
  const isPart = !!args.target || args.full;
  const corner = {x: area.x + viewport.scrollX, y: area.y + viewport.scrollY};

  return whileConcealed(call, async (visible) => {
    const overlaps = ({x, y, width, height}: Box) =>
      x < area.x + area.width && y < area.y + area.height && x + width > area.x && y + height > area.y;
    const labels = args.labels ? (await labelsIn(call, visible, isPart)).filter(({box}) => overlaps(box)) : undefined;
    // A clip is measured before the browser's zoom. Scaling by the pixel ratio gives one pixel for each CSS pixel.
    const zoom = await chrome.tabs.getZoom(tab.id);
    const clip = {
      x: corner.x * zoom,
      y: corner.y * zoom,
      width: area.width * zoom,
      height: area.height * zoom,
      scale: 1 / viewport.pixelRatio,
    };
    const captureBeyondViewport =
      area.y < 0 || area.x < 0 || area.y + area.height > viewport.height || area.x + area.width > viewport.width;
    const options = {optimizeForSpeed: true, ...(isPart && {clip, captureBeyondViewport})};
    const {data} = await tab.session.send('Page.captureScreenshot', options, {signal});

    const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
    const {width, height} = picture;
    tab.picture = {scale: area.width / width, ...(isPart ? corner : {x: 0, y: 0}), scrolls: isPart};
    const file = await save(call, 'screenshot.png', labels ? await drawLabels(picture, area, labels) : data);
    const subject = subjectOf([...visible.excluded, ...(isCut ? [`all past the first ${MOST_PIXELS} pixels`] : [])]);
    return {...file, width, height, subject, labels: labels?.map(({line, ref}) => formatLine(line, ref))};
  });
};

export const pdf: Handler<'pdf'> = (call) =>
  whileConcealed(call, async () => {
    const options = {landscape: call.args.landscape, printBackground: true};
    const {data} = await call.tab.session.send('Page.printToPDF', options, {signal: call.signal});
    return save(call, 'page.pdf', data);
  });
