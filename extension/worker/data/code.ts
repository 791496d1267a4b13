// A code editor draws only some of its lines, so `find` asks it for the rest.
import type {Match} from '../../../shared/action/report';
import {clip} from '../../../shared/text';
import type {Selector} from '../../../shared/view/target';
import type {Call} from '../request/call';
import {toMatch, type Found} from '../view/locate';
import type {Scope} from '../view/visible-frames';

const SHOWN_CHARS = 300;

/** The matches for what a search found, with `excluded` naming each editor whose text is not all in its match. */
export async function matchesWithCode(call: Call, found: Found[]): Promise<{matches: Match[]; excluded: string[]}> {
  const excluded: string[] = [];
  const describe = async (each: Found) => {
    const match = toMatch(call, each);
    const code = match.role === 'textbox' ? await call.page(each.frame).code(each.summary.handle) : undefined;
    if (!code) return match;
    if (!code.isWhole || code.text.length > SHOWN_CHARS)
      excluded.push(`the rest of the text of ${match.ref}: use read`);
    return {...match, value: clip(call.tab.mask(code.text), SHOWN_CHARS)};
  };
  return {matches: await Promise.all(found.map(describe)), excluded};
}

/** For a search by words alone: the editors that hold them. */
export async function editorsHolding(call: Call, selector: Selector, scopes: Scope[]): Promise<Found[]> {
  if (selector.kind !== 'named' || !selector.name || selector.role || selector.nth) return [];
  const {name} = selector;
  const inFrames = scopes.map(async ({frame, within}) =>
    (await call.page(frame).editorsHolding(name, within)).map((summary) => ({frame, summary})),
  );
  return (await Promise.all(inFrames)).flat();
}
