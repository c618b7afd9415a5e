import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { collect, lastResult, times } from '../e2e/data/helpers.js';
import { inEachBrowser } from '../support/index.js';
import { requireNpmPackages } from '../support/packages.js';

const HEADER = ['Code', 'Name', ...times(9, (n) => `Week ${n + 1}`)];
/** With leading zeros, empty cells and a run of equal rows. */
const ROWS = times(130, (index) => {
  const n = index >= 60 && index < 64 ? 60 : index;
  return [String(n).padStart(4, '0'), `Part ${n}x`, ...times(9, (week) => (week === n % 9 ? '' : `${n * week}`))];
});
const COLUMNS = "header.map((title, n) => ({ title, headerName: title, field: 'c' + n, width: 150 }))";
const RECORDS = "rows.map((row) => Object.fromEntries(row.map((cell, n) => ['c' + n, cell])))";

const agGrid = (options) => ({
  files: ['ag-grid-community/dist/ag-grid-community.min.js'],
  start: `agGrid.createGrid(box, { columnDefs: ${COLUMNS}, rowData: ${RECORDS}, ${options} })`,
});
const handsontable = (options) => ({
  files: ['handsontable/dist/handsontable.full.min.js'],
  start: `new Handsontable(box, { data: rows, colHeaders: header, colWidths: 150, width: 700, height: 400,
    licenseKey: 'non-commercial-and-evaluation', ${options} })`,
});
const dataTables = (options) => ({
  files: ['jquery/dist/jquery.min.js', 'datatables.net/js/dataTables.min.js'],
  start: `box.innerHTML = '<table></table>'; box.style.height = '';
    new DataTable(box.firstChild, { data: rows, columns: header.map((title) => ({ title })), pageLength: 50, ${options} })`,
  next: 'Next',
});
const tabulator = (options) => ({
  files: ['tabulator-tables/dist/js/tabulator.min.js', 'tabulator-tables/dist/css/tabulator.min.css'],
  start: `new Tabulator(box, { columns: ${COLUMNS}, data: ${RECORDS}, height: 400, ${options} })`,
});

const GRIDS = {
  'AG Grid': agGrid(''),
  'AG Grid with pages, filters, tick boxes and a pinned column': {
    ...agGrid(`pagination: true, paginationPageSize: 50, rowSelection: { mode: 'multiRow' },
      defaultColDef: { filter: true, floatingFilter: true }, initialState: { columnPinning: { leftColIds: ['c0'] } }`),
    next: 'Next Page',
  },
  Handsontable: handsontable(''),
  'Handsontable with row numbers and a frozen column': handsontable('rowHeaders: true, fixedColumnsStart: 1'),
  DataTables: dataTables(''),
  'DataTables with a scrolling body': dataTables("scrollY: '300px', scrollX: true"),
  Tabulator: tabulator(''),
  'Tabulator with pages': { ...tabulator('pagination: true, paginationSize: 50'), next: 'Next Page' },
  'Grid.js': {
    files: ['gridjs/dist/gridjs.umd.js'],
    start: `box.style.height = ''; new gridjs.Grid({ columns: header, data: rows, sort: true, pagination: { limit: 50 } }).render(box)`,
    next: 'Next',
  },
};

function routesOf({ files, start }) {
  const tags = files.map((file) =>
    file.endsWith('.css') ? `<link rel=stylesheet href=/${file}>` : `<script src=/${file}></script>`,
  );
  const read = (file) => readFileSync(new URL(`node_modules/${file}`, import.meta.url));
  return {
    '/': `<h1>Parts</h1>${tags.join('')}<div id=box style="width:700px;height:400px"></div>
      <script>const [header, rows] = ${JSON.stringify([HEADER, ROWS])}; ${start}</script>`,
    ...Object.fromEntries(files.map((file) => [`/${file}`, read(file)])),
  };
}

beforeAll(() => requireNpmPackages(fileURLToPath(new URL('.', import.meta.url))));

inEachBrowser('collect on real grids', (errand) => {
  test.each(Object.keys(GRIDS))('%s', async (name) => {
    const tab = await errand.open((await errand.serve(routesOf(GRIDS[name]))).url());
    await tab.page.waitForFunction(() => document.querySelector('#box').textContent.includes('Part 2x'));
    const run = await errand.start(tab);
    const saved = await collect(errand, run, 'Part 2x', GRIDS[name].next);
    expect(saved.map(String), lastResult(run).text).toEqual([HEADER, ...ROWS].map(String));
    expect(lastResult(run).text).not.toMatch(/INCOMPLETE|only/);
    expect(run.cards).toEqual([]);
  });
});
