// Every command that works on a page, through each way in, on a small page, a large one and a real one.
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {startWaysIn} from './support/drivers.mjs';
import {timed} from './support/measure.mjs';
import {COUNTER} from '../support/site.js';
import {docsPage, PAGES, startBenchSite} from './support/pages.mjs';

const ROUNDS = 3;
const CONTROLS = `${COUNTER}<input aria-label=Note><input type=checkbox aria-label=Gift><input type=file aria-label=Invoice>
  <select aria-label=Size><option>0<option>1</select><button onclick="confirm('Sure?')">Ask</button>
  <style>#tip:not(:hover) b {display: none}</style><button id=tip aria-label=Tip>?<b>Free delivery</b></button>
  <span draggable=true id=card>Card</span><button ondragover="return false" ondrop="total.append('.')">Basket</button>
  <section aria-label=Pane style="height: 40px; overflow: auto"><p style="height: 99999px">Long</section>`;
const TARGETS = {
  add: 'button "Add to cart"',
  note: 'textbox "Note"',
  gift: 'checkbox "Gift"',
  invoice: 'button "Invoice"',
  size: 'combobox "Size"',
  ask: 'button "Ask"',
  tip: 'id:tip',
  card: 'id:card',
  basket: 'button "Basket"',
  pane: 'region "Pane"',
};

/** Each gives the arguments of its `turn`, after any calls that must come first. */
const JOBS = {
  snapshot: () => ({}),
  find: () => ({target: TARGETS.add}),
  get: ({add}) => ({target: add}),
  read: () => ({}),
  extract: () => ({}),
  screenshot: () => ({}),
  console: () => ({}),
  network: () => ({}),
  click: ({add}) => ({target: add}),
  hover: ({add, tip, first}) => first('hover', {target: add}, {target: tip}),
  fill: ({note, turn}) => ({target: note, value: `Note ${turn}`}),
  type: ({note}) => ({target: note, text: 'hello'}),
  press: ({note}) => ({target: note, keys: 'Backspace'}),
  select_text: ({note}) => ({target: note, text: 'Note'}),
  select: ({size, turn}) => ({target: size, value: `${turn % 2}`}),
  check: ({gift, turn}) => ({target: gift, checked: turn % 2 === 1}),
  scroll: ({pane}) => ({target: pane}),
  drag: ({card, basket}) => ({target: card, to: basket}),
  upload: ({invoice, turn, home}) => {
    writeFileSync(join(home, `${turn}.txt`), 'Invoice');
    return {target: invoice, files: [join(home, `${turn}.txt`)]};
  },
  dialog: ({ask, first}) => first('click', {target: ask}, {accept: true}),
  wait: () => ({text: 'Items in cart'}),
  verify: () => ({text: 'Items in cart'}),
  batch: ({add}) => ({steps: Array(3).fill({command: 'click', args: {target: add}})}),
  eval: () => ({js: 'document.title'}),
  claim: ({turn}) => ({
    id: `cart-${turn}`,
    claim: 'The cart is filled',
    status: 'advisory',
    check: {text: 'Items in cart'},
  }),
  evidence: () => ({}),
  history: () => ({}),
  tabs: () => ({}),
  status: () => ({}),
  commands: () => ({}),
  pdf: () => ({}),
  page_tools: () => ({}),
  emulate: ({turn}) => ({width: 1200 + turn, height: 800}),
  open: ({address}) => ({url: address()}),
  reload: () => ({}),
  back: ({address, first}) => first('open', {url: address()}, {}),
  forward: ({first}) => first('back', {}, {}),
  close: ({address, first}) => first('open', {url: address(), new_tab: true}, {}),
};

export default async function commands() {
  const site = await startBenchSite();
  const results = [];
  for (const [page, markup] of Object.entries({
    small: PAGES.small(),
    large: PAGES.large(),
    real: docsPage('os.html'),
  })) {
    const {ways, home, stop} = await startWaysIn();
    const address = () => site.publish(CONTROLS + markup);
    const first = (command, args, then) => ways.stdio.call(command, args).then(() => then);
    await first('open', {url: address()});
    const refs = {};
    for (const [name, target] of Object.entries(TARGETS))
      refs[name] = (await ways.stdio.call('find', {target})).envelope.data.matches[0].ref;

    for (const [command, argsOf] of Object.entries(JOBS)) {
      let turn = 0;
      for (const [way, {call}] of Object.entries(ways)) {
        let args;
        const prepare = async () => (args = await argsOf({...refs, turn: ++turn, home, address, first}));
        const {ms} = await timed(command === 'pdf' ? 1 : ROUNDS, () => call(command, args), prepare);
        results.push({command, page, way, ms});
      }
    }
    await stop();
  }
  site.stop();
  return results;
}
