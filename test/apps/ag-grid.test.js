// AG Grid draws only the rows and the columns that are in view.
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {parse} from 'csv-parse/sync';
import {installed} from '../support/apps';
import {useIsolatedBrowser} from '../support/isolated';

const world = useIsolatedBrowser();
const COLUMNS = ['Id', 'Name', 'City', 'Country', 'Product', 'Qty', 'Price', 'Total', 'Status', 'Date', 'Note'];
const rowsUpTo = (length) =>
  Array.from({length}, (_, row) => Object.fromEntries(COLUMNS.map((column) => [column, `${column} ${row}`])));

beforeAll(() => {
  const folder = installed('ag-grid', 'ag-grid-community@36.3.0');
  const script = readFileSync(join(folder, 'node_modules/ag-grid-community/dist/ag-grid-community.min.js'));
  world.site.route('/grid.js', (_, response) => response.setHeader('content-type', 'text/javascript').end(script));
}, 300_000);

function openGrid(rows, options) {
  const columnDefs = COLUMNS.map((field, at) => ({field, filter: true, pinned: at ? null : 'left'}));
  return world.open(`<div id=grid style="height: 600px"></div><script src=/grid.js></script>
    <script>const rows = ${JSON.stringify(rows)};
    agGrid.createGrid(grid, {columnDefs: ${JSON.stringify(columnDefs)}, ${options}})</script>`);
}

test('all 5,000 rows and 11 columns come out in a CSV file', async () => {
  const rows = rowsUpTo(5000);
  await openGrid(rows, 'rowData: rows');

  const {path, subject} = await world.run('extract', {scroll: true, file: join(world.home, 'grid.csv')});

  const [header, ...cells] = parse(readFileSync(path), {bom: true});
  expect(header).toEqual(COLUMNS);
  expect(cells).toEqual(rows.map(Object.values));
  expect(subject).toEqual({complete: true, excluded: []});
}, 90_000);

test('rows that come from a server in blocks are waited for', async () => {
  const rows = rowsUpTo(450);
  await openGrid(
    rows,
    `rowModelType: 'infinite', cacheBlockSize: 200, datasource: {getRows: ({startRow, endRow, successCallback}) =>
      fetch('/api?ms=300').then(() => successCallback(rows.slice(startRow, endRow), endRow < rows.length ? -1 : rows.length))}`,
  );
  await world.run('wait', {text: 'Name 3'});

  expect((await world.run('extract', {scroll: true, max_chars: 900_000})).records).toEqual(rows);
}, 90_000);

test('its pages are joined', async () => {
  const rows = rowsUpTo(50);
  await openGrid(rows, 'rowData: rows, pagination: true, paginationPageSize: 20');

  const result = await world.run('extract', {scroll: true, next: 'button "Next Page"', max_chars: 900_000});

  expect(result).toMatchObject({records: rows, pages: 3, subject: {complete: true}});
});
