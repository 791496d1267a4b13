// A small back office with the usual furniture: a menu, a footer, a paged table, and forms that can refuse.
import {startSite} from '../../support/site.js';

const MENU = `Dashboard Orders Customers Products Stock Suppliers Invoices Refunds Shipments Discounts Reviews Reports
  Campaigns Messages Documents Taxes Currencies Warehouses Staff Roles Integrations Exports Settings Help`.split(/\s+/);
const FOOTER = ['About us', 'Terms of service', 'Privacy notice', 'Service status', 'Contact support'];
const NAMES = ['Ann Berg', 'Bo Chen', 'Cy Diaz', 'Di Evans', 'Ed Fox', 'Flo Gray', 'Gus Hill'];
const PAGE_ROWS = 20;

export const PASSWORD = 'plum-tree-88';
export const ORDERS = Array.from({length: 3 * PAGE_ROWS}, (_, at) => ({
  name: `Order ${1001 + at}`,
  customer: NAMES[at % NAMES.length],
  status: at % 4 ? 'Paid' : 'Overdue',
  total: `€${20 + at * 3}.50`,
}));

const links = (names) => `<ul>${names.map((name) => `<li><a href="/${name.toLowerCase()}">${name}</a>`).join('')}</ul>`;
const field = (label, more = '') => `<p><label>${label} <input name=${label.toLowerCase()} ${more}></label>`;
const notice = (kind, text) => `<p id=notice role=${kind === 'error' ? 'alert' : 'status'} class=${kind}>${text}</p>`;

const page = (title, body, isInside = true) => `<!doctype html><title>${title}</title>
  <style>.error {color: #c00} nav {float: left; width: 160px} main, footer {margin-left: 180px}</style>
  ${isInside ? `<header><a href=/dashboard>Plum &amp; Co</a> <a href=/account>Your account</a></header><nav aria-label=Sections>${links(MENU)}</nav>` : ''}
  <main><h1>${title}</h1>${body}</main><footer>${links(FOOTER)}</footer>`;

function ordersPage(number) {
  const row = ({name, customer, status, total}) =>
    `<tr><td><input type=checkbox aria-label="Select ${name}"><td>${name}<td>${customer}<td>${status}<td>${total}<td><button>Edit</button>`;
  const rows = ORDERS.slice((number - 1) * PAGE_ROWS, number * PAGE_ROWS).map(row);
  const next = number * PAGE_ROWS < ORDERS.length ? `<a href="/orders?page=${number + 1}">Next page</a>` : '';
  const head =
    '<tr><th><input type=checkbox aria-label="Select all"><th>Order<th>Customer<th>Status<th>Total<th>Action';
  return page('All orders', `${next}<table>${head}${rows.join('')}</table>`);
}

/** `stored` is what the app has saved. */
export async function startOffice() {
  const site = await startSite();
  const stored = {customers: [...NAMES], tagline: ''};
  const serve = (path, pageFor) =>
    site.route(path, (request, response, body) => {
      const form = request.method === 'POST' ? Object.fromEntries(new URLSearchParams(body)) : undefined;
      const html = pageFor(form, new URL(request.url, site.origin).searchParams);
      if (html) response.end(html);
      else response.writeHead(303, {location: '/dashboard'}).end();
    });

  serve('/', (form) => {
    if (form?.password === PASSWORD) return undefined;
    const fields = field('Username') + field('Password', 'type=password');
    const refusal = form ? notice('error', 'That password is not right.') : '';
    return page('Welcome', `${refusal}<form method=post>${fields}<button>Log in</button></form>`, false);
  });
  serve('/dashboard', () => page('Today', '<p>15 orders are overdue.'));
  serve('/orders', (_, query) => ordersPage(Number(query.get('page') ?? 1)));
  serve('/customers', (form) => {
    const isTaken = stored.customers.includes(form?.name);
    if (form && !isTaken) stored.customers.push(form.name);
    const answer = isTaken ? notice('error', 'That name is taken.') : notice('success', `Added ${form?.name}.`);
    const list = `<ul>${stored.customers.map((name) => `<li>${name}`).join('')}</ul>`;
    const entry = `<form method=post>${field('Name')}${field('City')}<button>Add customer</button></form>`;
    return page('All customers', (form ? answer : '') + entry + list);
  });
  serve('/settings', (form) => {
    if (form) stored.tagline = form.tagline;
    const fields = ['Title', 'Tagline', 'Phone', 'Street', 'Postcode'].map((label) => field(label)).join('');
    const answer = form ? notice('success', 'Settings saved.') : '';
    return page('Shop settings', `${answer}<form method=post>${fields}<button>Save changes</button></form>`);
  });
  return {url: `${site.origin}/`, stored, stop: site.stop};
}
