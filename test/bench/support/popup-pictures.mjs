// Makes the pictures in docs/ from a real run: `node test/bench/support/popup-pictures.mjs`, after a build.
import {writeFileSync} from 'node:fs';
import {inPersonalBrowser, openPopup} from './personal.mjs';

const SHOP = 'http://shop.example';
const CART = `<title>Your cart</title><h1>Your cart</h1>
  <button>Gift wrap</button>
  <button onclick="fetch('/api/coupon?status=500', {method: 'POST'}); this.after('Coupon applied')">Apply coupon</button>
  <form method=post action=/orders>
    <label>Deliver to <input name=address></label>
    <label>Card number <input name=card autocomplete=cc-number value=4242424242424242></label>
    <button>Place order</button>
  </form>`;

const flags = ({origin}) => [
  `--host-resolver-rules=MAP shop.example ${new URL(origin).host}`,
  '--no-proxy-server',
  '--window-size=1280,1200',
  '--disable-features=HttpsUpgrades',
];

await inPersonalBrowser({name: 'shopper', flags}, async ({site, browser, agent}) => {
  site.route('/cart', (_, response) => response.end(CART));
  const popup = await openPopup(browser);
  const {page} = popup;
  const session = await popup.context.newCDPSession(page);
  const picture = async (name, colorScheme, height) => {
    await page.bringToFront();
    await page.emulateMedia({colorScheme});
    await page.mouse.move(0, 0);
    // A question's buttons are off for its first moment.
    await page.waitForTimeout(600);
    const {data} = await session.send('Page.captureScreenshot', {clip: {x: 0, y: 0, width: 440, height, scale: 2}});
    writeFileSync(`docs/${name}.png`, data, 'base64');
  };
  await page.setViewportSize({width: 440, height: 900});

  const opening = agent.open({url: `${SHOP}/cart`});
  await popup.questions.getByRole('radio', {name: 'Draft'}).check();
  await picture('popup-first-visit', 'light', 362);
  await popup.allowSite('ask');
  await opening;
  await popup.setAccess(SHOP, 'act');
  await agent.fill({target: 'textbox "Deliver to"', value: '12 Harbour Road'});
  await agent.click({target: 'button "Gift wrap"'});
  await agent.click({target: 'button "Apply coupon"'});
  await popup.view('Activity');
  await page.getByText('Clicked “Apply coupon”').click();
  await picture('popup-dark', 'dark', 560);

  await popup.setAccess(SHOP, 'ask');
  await popup.view('Activity');
  const ordering = agent.click({target: 'button "Place order"'});
  await popup.questions.waitFor();
  await picture('popup', 'light', 684);
  await popup.deny();
  await ordering;
  await popup.close();
});
