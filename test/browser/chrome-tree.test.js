import {CORPUS, IMAGE_MAP, own, OWN_ELEMENT} from '../support/accessible-page';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();

async function open(html) {
  const [agent, url] = [world.startAgent(), world.site.publish(html)];
  await agent.open({url});
  const page = (await world.browser.targets()).find((target) => target.url === url);
  return {agent, page, logged: () => world.browser.evaluateIn(page, 'log')};
}

const ROLES = new Set(
  `heading button link textbox searchbox checkbox radio switch slider spinbutton combobox listbox option tab menu menuitem
  menuitemcheckbox menuitemradio tree treeitem radiogroup progressbar meter img navigation complementary banner main
  region article form search table toolbar`.split(/\s+/),
);
const WORDS = {
  checked: {true: 'checked', false: 'unchecked', mixed: 'mixed'},
  pressed: {true: 'pressed', false: 'unpressed', mixed: 'mixed'},
  expanded: {true: 'expanded', false: 'collapsed'},
  ...Object.fromEntries(['selected', 'disabled', 'required', 'readonly'].map((name) => [name, {true: name}])),
};
const COMPARED =
  /^(level \d|haspopup|(un)?checked|(un)?pressed|mixed|expanded|collapsed|selected|disabled|required|readonly)$/;

/** A closed native list is neither called collapsed, nor are its options lines. Every combobox has a popup. */
function described(role, name, states) {
  const shown = states.filter(
    (state) => COMPARED.test(state) && !(role === 'combobox' && /collapsed|haspopup/.test(state)),
  );
  return [role, name.trim().replace(/\s+/g, ' '), ...shown.sort()].join(' | ');
}

function chromeLine({role, name, properties = []}) {
  const states = properties.map(({name, value: {value}}) => {
    if (name === 'level') return role.value === 'heading' ? `level ${value}` : '';
    return name === 'hasPopup' ? 'haspopup' : (WORDS[name]?.[value] ?? '');
  });
  return described(role.value.replace('image', 'img'), name?.value ?? '', states);
}

test.each(Object.keys(CORPUS))("roles, names and states are those of Chrome's tree: %s", async (kind) => {
  const {agent, page} = await open(CORPUS[kind]);

  const {text} = (await agent.snapshot({max_chars: 50_000})).data;
  const ours = [...text.matchAll(/^ *(?:@e\d+ )?(\w+)(?: "(.*?)")?(.*)$/gm)]
    .filter(([, role]) => ROLES.has(role))
    .map(([, role, name = '', rest]) => described(role, name, rest.match(/(?<=\[)[^\]]+/g) ?? []));
  const {nodes} = await world.browser.sendTo(page, 'Accessibility.getFullAXTree');
  const isNativeOption = ({role}) => role.value === 'option' && kind === 'native controls';
  // A button's picture is told by the button's name.
  const isInButton = ({parentId}) => nodes.find(({nodeId}) => nodeId === parentId)?.role.value === 'button';
  const chromes = nodes.filter((node) => !node.ignored && !isNativeOption(node) && !isInButton(node)).map(chromeLine);

  expect(ours.length).toBeGreaterThan(10);
  expect(ours.sort()).toEqual(chromes.filter((line) => ROLES.has(line.split(' ')[0])).sort());
});

test('a state in ElementInternals is followed as it changes, on every element of the tag', async () => {
  const boxes = [1, 2, 3, 4, 5].map((id) => own({role: 'checkbox', ariaLabel: `Box ${id}`, ariaChecked: 'false'}));
  const {agent, logged} = await open(OWN_ELEMENT + boxes.join(''));

  const {data} = await agent.click({target: 'checkbox "Box 5"'});
  const again = await agent.check({target: 'checkbox "Box 5"'});

  expect(data.changes.join()).toMatch(/^~ @e\d+ checkbox "Box 5" \[checked\] \(was \[unchecked\]\)$/);
  expect(again.data.reason).toBe('already_satisfied');
  expect(await logged()).toEqual(['true']);
});

test("an image map's area can be clicked", async () => {
  const {agent, logged} = await open(IMAGE_MAP);
  await agent.click({target: 'link "Yard"'});
  expect(await logged()).toEqual(['yard']);
});

test('an object that holds a document is read as a frame', async () => {
  const {agent} = await open(`<object data="${world.site.publish('<button>Inside</button>')}"></object>`);
  expect((await agent.snapshot()).data.text).toMatch(/frame\n @e\d+ button "Inside"/);
});

test("a canvas is said to be unread, and the words for a browser without one are not the page's", async () => {
  const {agent} = await open('<canvas>Your browser has no canvas</canvas>');
  const {text, subject} = (await agent.snapshot()).data;
  expect(text).not.toContain('Your browser');
  expect(subject.excluded.join()).toContain('canvas');
});
