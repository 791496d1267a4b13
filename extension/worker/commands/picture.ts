// `screenshot` and `pdf`. Secrets, and frames that the agent may not read, are painted over first.
import {Failure} from '../../../shared/request/failure';
import {maskPdfStrings} from '../../../shared/secrets/pdf';
import {formatLine} from '../../../shared/view/outline';
import type {Box} from '../../../shared/commands/results';
import {boxInTab} from '../action/aiming';
import type {Call, Handler} from '../request/call';
import {subjectOf} from '../view/cursors';
import {abortable, ignore} from '../request/deadline';
import {askHost} from '../request/host';
import {base64Of, decodePicture, scaledCanvas} from '../secrets/bitmaps';
import {coveringFor} from '../secrets/covering';
import {knownSecrets} from '../secrets/known';
import {inWords, locate} from '../view/locate';
import {showRef} from '../view/refs';
import {visibleFrames, type VisibleFrames} from '../view/visible-frames';

/** Chrome cannot draw a taller picture. */
const MOST_PIXELS = 16_000;
/** What models take without scaling it themselves, which would move every `xy:` point. */
const LARGEST = {pixels: 1568, bytes: 700_000};
const JPEG_QUALITY = 0.8;
/** Below this scale ordinary text cannot be read. */
const LEGIBLE = 0.5;

async function whileConcealed<Result>(call: Call, work: (frames: VisibleFrames) => Promise<Result>): Promise<Result> {
  const visible = await visibleFrames(call);
  const frames = visible.scopes.map(({frame}) => frame);
  try {
    // One frame may repeat what another's field holds, so all are read before any is covered.
    if (frames.length > 1) await Promise.all(frames.map((frame) => call.page(frame).frames()));
    const concealing = frames.map(async (frame) => {
      const covering = await coveringFor(call, frame, frames);
      await call.page(frame).conceal(covering, call.command === 'pdf');
      return {frame, covering};
    });
    const concealed = await Promise.all(concealing);
    const result = await work(visible);
    if (frames.some(({alive}) => !alive))
      throw new Failure('STALE_REF', 'the page changed while its picture was taken', {hint: 'Try again.'});
    await Promise.all(concealed.map(({frame, covering}) => call.page(frame).checkConcealed(covering)));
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
function drawLabels(pen: OffscreenCanvasRenderingContext2D, area: Box, labels: {ref: string; box: Box}[]) {
  pen.scale(pen.canvas.width / area.width, pen.canvas.height / area.height);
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
}

/** As a PNG where that is light enough, and otherwise as a JPEG, made smaller until it is. */
async function encode(canvas: OffscreenCanvas, mostBytes: number) {
  let drawn = canvas;
  let file = await drawn.convertToBlob();
  for (let scale = 1; file.size > mostBytes; scale *= 0.8) {
    drawn = scaledCanvas(canvas, scale).canvas;
    file = await drawn.convertToBlob({type: 'image/jpeg', quality: JPEG_QUALITY});
  }
  const name = file.type === 'image/png' ? 'screenshot.png' : 'screenshot.jpg';
  return {name, content: await base64Of(file), width: drawn.width, height: drawn.height};
}

/** By default it has at most one pixel for each CSS pixel, whatever the screen. */
async function finish(captured: string, area: Box, labels: {ref: string; box: Box}[] | undefined, original: boolean) {
  const picture = await decodePicture(captured);
  const {width, height} = picture;
  const scale = original ? 1 : Math.min(1, Math.ceil(area.width) / width, LARGEST.pixels / Math.max(width, height));
  const mostBytes = original ? Infinity : LARGEST.bytes;
  const capturedBytes = 0.75 * captured.length;
  if (scale === 1 && !labels && capturedBytes <= mostBytes)
    return {name: 'screenshot.png', content: captured, width, height};
  const {canvas, pen} = scaledCanvas(picture, scale);
  if (labels) drawLabels(pen, area, labels);
  return encode(canvas, mostBytes);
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

  const {data, labels, excluded} = await whileConcealed(call, async (visible) => {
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
    return {data, labels, excluded: [...visible.excluded]};
  });

  const {name, content, width, height} = await finish(data, area, labels, args.original);
  tab.picture = {scale: area.width / width, ...(isPart ? corner : {x: 0, y: 0}), scrolls: isPart};
  if (isCut) excluded.push(`all past the first ${MOST_PIXELS} pixels`);
  if (width / area.width < LEGIBLE)
    excluded.push('small print, as the picture is scaled down: give a target, or original');
  const file = await save(call, name, content);
  const lines = labels?.map(({line, ref}) => formatLine(line, ref));
  return {...file, width, height, subject: subjectOf(excluded), labels: lines};
};

export const pdf: Handler<'pdf'> = async (call) => {
  const options = {landscape: call.args.landscape, printBackground: true};
  const print = () => call.tab.session.send('Page.printToPDF', options, {signal: call.signal});
  const {data} = await whileConcealed(call, print);
  return save(call, 'page.pdf', btoa(maskPdfStrings(atob(data), knownSecrets.hide)));
};
