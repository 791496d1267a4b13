// A page that changes itself as it is told, in every way that can alter what is drawn.
const PIECES = [
  '<p>Plain <b>bold</b> text</p>',
  '<button>Save <i>now</i></button>',
  '<a href="/x"><span>Link</span></a>',
  '<label>Name <input></label>',
  '<input type=checkbox aria-label=Agree>',
  '<select aria-label=Size><option>S<option>L</select>',
  '<ul><li>One<li>Two <button>Edit</button></ul>',
  '<table><tr><th>Head<tr><td>Cell<td><a href=/y>Go</a></table>',
  '<details><summary>More</summary>Inside <button>Deep</button></details>',
  '<fieldset><legend>Group</legend><textarea aria-label=Note></textarea></fieldset>',
  '<div class=panel><h2>Panel</h2><span class=shy>Shy</span></div>',
  '<span id=caption>Caption</span><input aria-labelledby=caption>',
  '<div contenteditable aria-label=Editor><p>Draft</p></div>',
  '<div style="cursor: pointer">Card <span>text</span></div>',
  '<div role=tab aria-selected=true>Tab</div>',
  '<div><span slot=a>Slotted</span><span>Rest</span></div>',
];

const ATTRIBUTES = [
  ...['hidden', 'disabled', 'open', 'inert', 'readonly', 'contenteditable'].map((name) => [name, '']),
  ...['aria-hidden', 'aria-disabled', 'aria-expanded'].map((name) => [name, 'true']),
  ...['button', 'alert', 'presentation', 'listitem'].map((role) => ['role', role]),
  ...['closed', 'dim', 'flat', 'rows'].map((name) => ['class', name]),
  ...['display: none', 'visibility: hidden', 'visibility: visible', 'opacity: 0', 'display: contents'].map((style) => [
    'style',
    style,
  ]),
  ...[
    ['style', 'height: 0; overflow: hidden'],
    ['aria-label', 'Labelled'],
    ['title', 'Titled'],
    ['slot', 'a'],
  ],
];

const RULES = [
  '.panel {display: none}',
  'li:first-child {visibility: hidden}',
  'b, i {display: block}',
  'p {display: inline}',
];

/** Runs in the page. The numbers pick the kind of change, its place and its content. */
function mutate([kind, place, choice], {PIECES, ATTRIBUTES, RULES}) {
  const stage = document.getElementById('stage');
  const roots = (window.roots ??= [stage]);
  const pick = (list, number) => list[number % list.length];
  const all = (selector) =>
    roots.filter((root) => root.isConnected).flatMap((root) => [...root.querySelectorAll(selector)]);
  const element = pick(all('*'), place);
  const box = pick([stage, ...all('div, li, td, details, fieldset')], choice);
  const piece = () => document.createRange().createContextualFragment(pick(PIECES, choice));
  const [name, value] = pick(ATTRIBUTES, choice);
  const [sheet] = document.styleSheets;
  const field = pick(all('input, textarea, select'), place);
  const host = pick(
    all('div').filter((each) => !roots.some((root) => root.host === each)),
    place,
  );
  const changes = [
    () => box.append(piece()),
    () => element?.before(piece()),
    () => element?.replaceWith(piece()),
    () => element?.remove(),
    () =>
      element &&
      box.compareDocumentPosition(element) < 8 &&
      box.getRootNode() === element.getRootNode() &&
      element !== box &&
      box.prepend(element),
    () => element?.firstChild instanceof Text && (element.firstChild.data = `Text ${choice}`),
    () => element && (element.textContent = `Words ${choice}`),
    () => element?.setAttribute(name, value),
    () => element?.setAttribute(name, value),
    () => pick(all(`[${name}]`), place)?.removeAttribute(name),
    () => field && Object.assign(field, {value: pick(['L', 'S', ''], choice), checked: choice % 2}),
    () => (sheet.cssRules.length ? sheet.deleteRule(0) : sheet.insertRule(pick(RULES, choice))),
    () => document.body.classList.toggle(pick(['closed', 'dim', 'flat', 'rows'], choice)),
    () => {
      const root = host?.attachShadow({mode: pick(['open', 'closed'], choice)});
      if (root) root.innerHTML = '<slot name=a>Fallback</slot><div>Shadow <slot></slot></div>';
      if (root) roots.push(root);
    },
  ];
  pick(changes, kind)();
}

/** `upTo(n)` applies the steps before the nth. The first `applied` are made before anything reads the page. */
export const mutatingPage = (steps, applied) => `<style></style>
  <style>.closed .shy, .closed li {display: none} .dim a {visibility: hidden} .flat div {display: inline} .rows span {display: block}</style>
  <button style="position: fixed; top: 0; right: 0" onclick="upTo(done + 1)">Next step</button>
  <div id=stage>${PIECES.join('')}</div>
  <script>
    done = 0;
    upTo = (end) => {
      while (done < end) (${mutate})(${JSON.stringify(steps)}[done++], ${JSON.stringify({PIECES, ATTRIBUTES, RULES})});
    };
    upTo(${applied});
  </script>`;
