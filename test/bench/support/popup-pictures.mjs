// Makes the pictures in docs/ from a real run: `node test/bench/support/popup-pictures.mjs`, after a build.
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {inPersonalBrowser, openPopup} from './personal.mjs';

const SHOP = 'http://shop.example';
const STYLE = `<style>body { margin: 48px; font: 28px sans-serif } input, button { margin: 8px; font: inherit }
  label { display: block } [role=alert] { color: #c00 }</style>`;
const CART = `<title>Your cart</title>${STYLE}<h1>Your cart</h1>
  <button>Gift wrap</button>
  <button onclick="fetch('/coupon', {method: 'POST'}); said.textContent = 'Coupon applied'">Apply coupon</button>
  <p id=said></p>
  <form method=post action=/orders>
    <label>Deliver to <input name=address></label>
    <label>Card number <input name=card autocomplete=cc-number value=4242424242424242></label>
    <p>Total: £42.00</p>
    <button>Place order</button>
  </form>`;
const STOCK = `<title>Stock</title>${STYLE}<label>Item <input id=item></label><button onclick="add()">Add</button>
  <div id=said></div><script>
  const add = async () => (said.innerHTML = await (await fetch('/items', {method: 'POST', body: item.value})).text());
</script>`;

function serveShop(site) {
  const stock = new Set();
  site.route('/cart', (_, response) => response.end(CART));
  site.route('/stock', (_, response) => response.end(STOCK));
  site.route('/coupon', (_, response) => response.writeHead(500).end());
  site.route('/items', (_, response, item) => {
    response.end(stock.has(item) ? '<p role=alert>That item already exists</p>' : '<p>Added to the stock</p>');
    stock.add(item);
  });
}

const flags = ({origin}) => [
  `--host-resolver-rules=MAP shop.example ${new URL(origin).host}`,
  '--no-proxy-server',
  '--window-size=1000,800',
  '--disable-features=HttpsUpgrades',
  '--hide-scrollbars',
];

await inPersonalBrowser({name: 'shopper', flags}, async ({home, site, browser, agent}) => {
  serveShop(site);
  const popup = await openPopup(browser);
  const {page} = popup;
  const session = await popup.context.newCDPSession(page);
  /** The picture ends below `last`. */
  const picture = async (name, colorScheme, last) => {
    await page.bringToFront();
    await page.emulateMedia({colorScheme});
    await page.mouse.move(0, 0);
    // A question's buttons are off for its first moment.
    await page.waitForTimeout(600);
    const {y, height} = await last.boundingBox();
    const clip = {x: 0, y: 0, width: 440, height: Math.round(y + height + 6), scale: 2};
    const {data} = await session.send('Page.captureScreenshot', {clip, captureBeyondViewport: true});
    writeFileSync(`docs/${name}.png`, data, 'base64');
  };
  await page.setViewportSize({width: 440, height: 1200});

  const opening = agent.open({url: `${SHOP}/stock`});
  await picture('popup-first-visit', 'light', popup.questions);
  await popup.allowSite('act');
  await opening;
  await agent.fill({target: 'textbox "Item"', value: 'Lamp'});
  await agent.click({target: 'button "Add"'});
  await agent.flow_save({flow: 'add-stock'});
  const csv = join(home, 'items.csv');
  writeFileSync(csv, ['item', 'Desk', 'Chair', 'Rug', 'Shelf', 'Lamp', 'Sofa', 'Stool'].join('\n'));
  await agent.flow_run({flow: 'add-stock', csv});

  await agent.open({url: `${SHOP}/cart`});
  await agent.fill({target: 'textbox "Deliver to"', value: '12 Harbour Road'});
  await agent.click({target: 'button "Gift wrap"'});
  await agent.click({target: 'button "Apply coupon"'});
  await picture('popup-activity', 'light', page.locator('.stretch').nth(1));
  await page.getByText('Clicked “Apply coupon”').click();
  await page.locator('.picture').waitFor();
  await picture('popup-dark', 'dark', page.locator('.entry').first());

  await popup.setAccess(SHOP, 'review');
  await agent.open({url: `${SHOP}/cart`});
  await agent.fill({target: 'textbox "Deliver to"', value: '12 Harbour Road'});
  await page.reload();
  const ordering = agent.click({target: 'button "Place order"'});
  await popup.questions.waitFor();
  await picture('popup', 'light', page.locator('.stretch-head').first());
  await popup.deny();
  await ordering;
  await popup.close();
});
