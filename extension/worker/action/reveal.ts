// Brings out a target as a person would: by hovering its row, closing a picker's popup, or turning the wheel.
import {Failure} from '../../../shared/request/failure';
import type {AimOptions} from '../../page/act/aim';
import type {Purpose} from '../../page/act/element';
import {onlyReads} from '../consent/authorize';
import type {Call} from '../request/call';
import {sleep} from '../request/deadline';
import {inWords, locate, type Located, type Targeting} from '../view/locate';
import type {Action} from './action';
import {aimAt, type Aimed, type Blocked} from './aiming';
import {Input} from './input';

/** A page may wait a little before it takes a hover to be meant, and a popup may fade out. */
const REACTION_MS = 600;
const MOST_WHEEL_TURNS = 20;
const NOTHING_COVERS =
  'Nothing covers it. Open the menu, tab or section that holds it, or find another way in a snapshot.';

export async function reach(action: Action, element: Located, options: AimOptions = {}): Promise<Aimed | Blocked> {
  const {call} = action;
  const page = call.page(element.frame);
  const hovered = new Set<number>();
  let [hasClosedPopup, wheelTurns, patientUntil] = [false, 0, 0];
  const giveTime = () => (patientUntil = performance.now() + Math.min(REACTION_MS, call.deadline.spareMs / 2));

  const hover = async (handle: number) => {
    hovered.add(handle);
    const container = {...element, handle};
    const aimed = await aimAt(call, container, {anywhere: true});
    if (!('point' in aimed)) return;
    await action.hover(container, aimed);
    giveTime();
  };

  const closePopup = async ({frame, blocker}: Blocked) => {
    hasClosedPopup = true;
    // Only the target's own site has been consented to.
    if (call.originOf(frame) !== call.originOf(element.frame)) return;
    // Leaving a field may save it, so this is watched as a part of the action.
    await action.begin(element, {usesKeys: options.forKeys});
    const target = frame === element.frame ? element.handle : undefined;
    await action.writeIn({...element, frame}).closePopup(blocker.handle, target);
    giveTime();
  };

  const mayReveal = options.mayScroll !== false;
  for (;;) {
    const aimed = await aimAt(call, element, options);
    if ('point' in aimed) return aimed;
    if ('blocked' in aimed && aimed.isLeftOpen && !hasClosedPopup && mayReveal) {
      await closePopup(aimed);
    } else if ('why' in aimed && aimed.pixelsDown && wheelTurns < MOST_WHEEL_TURNS && mayReveal) {
      const hasMoved = await page.turnWheel(undefined, 0, aimed.pixelsDown);
      wheelTurns = hasMoved ? wheelTurns + 1 : MOST_WHEEL_TURNS;
    } else if ('why' in aimed && aimed.container && !hovered.has(aimed.container) && mayReveal) {
      await hover(aimed.container);
    } else if (performance.now() < patientUntil) {
      await sleep(20, call.signal);
    } else if ('why' in aimed) {
      throw new Failure('NOT_ACTIONABLE', `${inWords(element)} ${aimed.why}`, {hint: aimed.hint ?? NOTHING_COVERS});
    } else return aimed;
  }
}

/** Some pages make a row's buttons only when the pointer is over it. If `within` names the row, it is hovered. */
export async function locateByHovering(call: Call, targeting: Targeting, purpose: Purpose): Promise<Located> {
  try {
    return await locate(call, targeting, purpose);
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'NOT_FOUND' || !targeting.within) throw error;
    const row = await locate(call, {target: targeting.within}, 'any');
    const origin = call.originOf(row.frame);
    if (row.role === 'frame' || onlyReads(call.agent, origin)) throw error;
    await call.authorize({level: 'local_state', origin, element: row});
    const aimed = await aimAt(call, row, {anywhere: true});
    if (!('point' in aimed)) throw error;
    await new Input(call).move(aimed.point);
    return locate(call, targeting, purpose);
  }
}
