import fc from 'fast-check';
import {useIsolatedBrowser} from '../support/isolated';
import {mutatingPage} from '../support/mutating-page';
import {holds} from '../support/seeded';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const number = fc.noBias(fc.nat(999));
const steps = fc.array(fc.tuple(number, number, number), {minLength: 1, maxLength: 24, size: 'max'});

const view = async () => (await run('snapshot', {max_chars: 100_000})).text.replace(/@e\d+/g, '@');

/** A page that has changed before it is first read can only be read in full. */
async function fullRead(changes) {
  await open(mutatingPage(changes, changes.length));
  return view();
}

test('after any changes by the page, the incremental view equals a full read', async () => {
  const property = fc.asyncProperty(steps, fc.integer({min: 1, max: 4}), async (changes, stride) => {
    await open(mutatingPage(changes, 0));
    for (let end = stride; end < changes.length; end += stride) await inPage(`upTo(${end})`).then(view);
    await inPage(`upTo(${changes.length})`);

    expect(await view()).toBe(await fullRead(changes));
  });
  await holds(property, 30);
}, 600_000);

test('after any changes by clicks it does too, and each click that altered the view was called changed', async () => {
  const property = fc.asyncProperty(steps, async (changes) => {
    await open(mutatingPage(changes, 0));
    let before = await view();
    for (const change of changes) {
      const {verdict} = await run('click', {target: 'button "Next step"'});
      const after = await view();
      if (after !== before) expect({change, verdict}).toEqual({change, verdict: 'changed'});
      before = after;
    }

    expect(before).toBe(await fullRead(changes));
  });
  await holds(property, 10);
}, 600_000);
