// Runs a claim's check, and notes what it read and the state of the page, for a later run to be compared with.
import type {Condition} from '../../../shared/commands/condition';
import type {Probe} from '../../../shared/ledger/claims';
import {clip, quote} from '../../../shared/text';
import type {Call} from '../request/call';
import {evaluate, type Outcome} from '../view/conditions';
import {scopeOf} from '../view/locate';
import {documentGone} from '../tab/page';
import {visibleFrames} from '../view/visible-frames';

const LISTED = {lines: 10, chars: 300};

export async function digestOf(content: unknown, digits = 16): Promise<string> {
  const sum = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(content)));
  return Array.from(new Uint8Array(sum, 0, digits / 2), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export async function revisionOf(call: Call): Promise<string> {
  const {scopes, excluded} = await visibleFrames(call);
  const revisions = await Promise.all(scopes.map(({frame}) => call.page(frame).revision()));
  return digestOf([call.tab.mask(call.tab.main.url), revisions, excluded]);
}

async function linesRead(call: Call, {text, url, target, within, absent}: Condition, outcome: Outcome) {
  const address = url === undefined ? [] : [`address ${quote(call.tab.main.url)}`];
  if (!outcome.holds || absent) return address;
  if (target || text === undefined) return [...address, ...(outcome.read ?? [])];
  const {scopes} = await visibleFrames(call, await scopeOf(call, {within}));
  const lines = await Promise.all(scopes.map((scope) => call.page(scope.frame).lineWith(text, scope.within)));
  return [...address, lines.find(Boolean) ?? quote(text)];
}

/** All of it is of one document, which is the tab's when this returns. */
export async function runCheck(call: Call, check: Condition): Promise<Exclude<Probe, {lost: string}>> {
  const frame = await call.document();
  const outcome = await evaluate(call, check);
  const lines = await linesRead(call, check, outcome);
  const revision = await revisionOf(call);
  const read = lines.map(call.tab.mask);
  const digest = await digestOf([outcome.holds, read]);
  if (call.tab.main !== frame) throw documentGone();
  return {
    passed: outcome.holds,
    actual: call.tab.mask(outcome.actual),
    revision,
    digest,
    read: read.slice(0, LISTED.lines).map((line) => clip(line, LISTED.chars)),
  };
}
