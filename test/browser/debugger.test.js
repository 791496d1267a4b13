// What can be seen only from outside, through a second debugger.
import {eventually} from '../support/personal';
import {COUNTER} from '../support/site';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();

async function open(html) {
  const [agent, url] = [world.startAgent(), world.site.publish(html)];
  const {data} = await agent.open({url, max_chars: 50_000});
  const page = (await world.browser.targets()).find((target) => target.url === url);
  return {agent, page, tab: data.tab.id, view: data.view.text};
}

const CONTROLS = `<h1>Sign <em>up</em></h1><div role=heading aria-level=2>Details</div>
  <label for=a>First</label><input id=a><label for=a>name</label>
  <label>Email <input type=email placeholder=Ignored></label><input placeholder=Search type=search><input title=Titled>
  <a href=/d title=Ignored><span style="position: absolute; left: -9999px">Parked</span></a>
  <span id=b hidden>Hidden</span><span id=c>label</span><textarea aria-labelledby="b c" aria-label=Ignored></textarea>
  <label><input type=checkbox checked> Keep me <b>posted</b></label><label><input type=radio> Post</label>
  <input type=range aria-label=Volume><input type=number aria-label=Age><select aria-label=Size><option>S</select>
  <input type=submit><input type=reset value=Undo><input type=image alt=Send><button><img alt=Print src=/x> page</button>
  <button aria-label=Close>×</button><button>Save <span hidden>draft</span><span aria-hidden=true>★</span></button>
  <button title=Help></button><button><div>Two</div><div>lines</div></button><button>Un<b>broken</b></button>
  <button><svg width=9 height=9><title>Zoom</title></svg></button><button hidden>Gone</button><p inert><button>Inert</button>
  <p><a href=/a>Plain</a> <a href=/b title=Ignored>Content</a> <a href=/c><img alt=Logo src=/x></a> <a>No link</a>
  <div role=tablist><div role=tab>Tab</div></div><div role=switch aria-checked=false>Dark</div>
  <ul role=menu><li role=menuitem>Cut</ul><div role="unknown button">Fallback</div>
  <div><template shadowrootmode=closed><button><slot></slot> it</button></template>Slot</div>`;

test("controls and headings have the roles and names that Chrome's accessibility tree gives them", async () => {
  const {page, view} = await open(CONTROLS);
  const roles =
    /^(heading|button|link|textbox|searchbox|checkbox|radio|switch|slider|spinbutton|combobox|tab|menuitem)$/;

  const {nodes} = await world.browser.sendTo(page, 'Accessibility.getFullAXTree');
  const chromes = nodes.filter(({ignored, role}) => !ignored && roles.test(role.value));
  const ours = [...view.matchAll(/^ *(?:@e\d+ )?(\w+) "(.*?)"/gm)].filter(([, role]) => roles.test(role));

  expect(ours.length).toBeGreaterThan(25);
  expect(ours.map(([, role, name]) => `${role} ${name}`).sort()).toEqual(
    chromes.map(({role, name}) => `${role.value} ${name.value.trim().replace(/\s+/g, ' ')}`).sort(),
  );
});

test("an idle agent's tab is let go with none of our code running, and its refs work when it returns", async () => {
  const {browser} = world;
  await browser.inWorker(`{
    const real = (globalThis.realTimeout = setTimeout);
    globalThis.setTimeout = (work, ms) => real(work, ms === 60_000 ? 500 : ms);
  }`);
  const {agent, page, tab, view} = await open(COUNTER);
  const isAttached = () =>
    browser.inWorker(`chrome.debugger.sendCommand({tabId: ${tab}}, 'Page.enable').then(() => true, () => false)`);
  // A proxy prints with no name.
  const isHooked = () => browser.evaluateIn(page, `!String(fetch).includes('fetch')`);

  await eventually(async () => !(await isAttached()));
  expect(await isHooked()).toBe(false);

  await browser.inWorker('void (globalThis.setTimeout = realTimeout)');
  expect((await agent.click({target: /@e\d+/.exec(view)[0]})).data.changes).toContain('+ "Items in cart 1"');
  expect([await isAttached(), await isHooked()]).toEqual([true, true]);
});
