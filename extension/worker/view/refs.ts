// Refs are numbered across all tabs and frames, and a number is never given out twice.
import browser from 'webextension-polyfill';
import {formatRef} from '../../../shared/view/target';
import type {Shown} from '../../page/describe';
import type {Frame} from '../tab/frames';
import type {Tab} from '../tab/tab';

export interface Referent extends Shown {
  ref: number;
  tab: Tab;
  frame: Frame;
}

/** Numbers are reserved ahead in storage, so a restarted worker goes on above them. */
const RESERVE = 50_000;
const byFrame = new Map<Frame, Map<number, Referent>>();
const byRef = new Map<number, Referent>();
let last = 0;
let reserved = 0;

function reserve() {
  reserved = last + RESERVE;
  void browser.storage.session.set({reservedRefs: reserved});
}

export const refsRestored = browser.storage.session.get('reservedRefs').then(({reservedRefs}) => {
  last = Number(reservedRefs ?? 0);
  reserve();
});

function forgetDeadFrames() {
  for (const [frame, referents] of byFrame) {
    const [any] = referents.values();
    if (frame.alive && any?.tab.state !== 'closed') continue;
    for (const {ref} of referents.values()) byRef.delete(ref);
    byFrame.delete(frame);
  }
}

/** The element's ref, which from now on stands for the element as it is being shown. */
export function showRef(tab: Tab, frame: Frame, {handle, identity}: Shown): string {
  if (!byFrame.has(frame)) forgetDeadFrames();
  const referents = byFrame.get(frame) ?? new Map<number, Referent>();
  const referent = referents.get(handle) ?? {ref: ++last, tab, frame, handle, identity};
  referent.identity = identity;
  byFrame.set(frame, referents.set(handle, referent));
  byRef.set(referent.ref, referent);
  if (last > reserved - RESERVE / 2) reserve();
  return formatRef(referent.ref);
}

/** Brings a ref up to date, if the element has one. */
export function reshow(frame: Frame, {handle, identity}: Shown) {
  const referent = byFrame.get(frame)?.get(handle);
  if (referent) referent.identity = identity;
}

/** A ref found stale stays stale, so that a blind retry cannot reach what took its place. */
export function retire(frame: Frame, handle: number) {
  const referents = byFrame.get(frame);
  byRef.delete(referents?.get(handle)?.ref ?? 0);
  referents?.delete(handle);
}

export const referentOf = (ref: number) => byRef.get(ref);
