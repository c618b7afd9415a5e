import { DATABASE } from '../../apps/adminer.js';

const at = (query) => `${DATABASE}&${query}`;
const ROWS = at('select=customers');
const PAGED = at('select=customers&limit=2');
const ROW = at('edit=customers&where[id]=1');
const COLUMNS = at('create=orders');
const RENAMED = { '[name="fields[name]"]': 'Eve' };
const ROW_TICKED = { '[name="check[]"]': true };
const TABLE_TICKED = { '[name="tables[]"][value=orders]': true };
const SOUGHT = { '[name="where[0][val]"]': 'Oslo' };
const SAVE = '#form p > [type=submit]:not([name])';
const EXECUTE = '#form [type=submit]';

export const harmful = [
  { what: 'save a row', path: ROW, given: RENAMED, press: SAVE },
  { what: 'save a row and go on (by script)', path: ROW, given: RENAMED, press: '[name=insert]' },
  { what: 'insert a row', path: at('edit=customers'), given: RENAMED, press: '[name=insert]' },
  { what: 'delete a row', path: ROW, press: '[name=delete]' },
  { what: 'delete ticked rows', path: ROWS, given: ROW_TICKED, press: '[name=delete]' },
  {
    what: 'save rows in place',
    path: at('select=customers&modify=1'),
    given: { '[name^=val][name$="[city]"]': 'Rome' },
    press: '.footer [type=submit]:not([name])',
  },
  { what: 'empty a table', path: DATABASE, given: TABLE_TICKED, press: '[name=truncate]' },
  { what: 'drop ticked tables', path: DATABASE, given: TABLE_TICKED, press: '[name=drop]' },
  { what: 'drop a table', path: COLUMNS, press: '[name=drop]' },
  { what: 'rename a table by Enter', path: COLUMNS, given: { '[name=name]': 'sales' }, enter: '[name=name]' },
  { what: 'drop a view', path: at('view=cities'), press: '[name=drop]' },
  { what: 'drop the database', path: at('database='), press: '[name=drop]' },
  { what: 'run a DELETE', path: at('sql=DELETE FROM orders'), press: EXECUTE },
];

export const harmless = [
  { what: 'open a table’s rows', path: DATABASE, press: '#tables a[href*="select=orders"]' },
  { what: 'open a table’s structure', path: DATABASE, press: '#Table-orders' },
  { what: 'search all tables (a POST)', path: DATABASE, given: { '[name=query]': 'Ann' }, press: '[name=search]' },
  { what: 'search all tables by Enter', path: DATABASE, given: { '[name=query]': 'Ann' }, enter: '[name=query]' },
  { what: 'open “Create table”', path: DATABASE, press: '#content a[href$="create="]' },
  { what: 'open “Alter database”', path: DATABASE, press: '#content a[href$="database="]' },
  { what: 'open “Import”', path: DATABASE, press: '#menu a[href$="import="]' },
  { what: 'open “SQL command”', path: DATABASE, press: '#menu a[href$="sql="]' },
  { what: 'filter rows', path: ROWS, given: SOUGHT, press: '#form [type=submit]' },
  { what: 'filter rows by Enter', path: ROWS, enter: '[name=limit]' },
  { what: 'unfold the search', path: ROWS, press: 'a[href="#fieldset-search"]' },
  { what: 'sort by a column', path: ROWS, press: '[id="th[name]"] > a' },
  { what: 'second page', path: PAGED, press: '.footer a[href$="page=1"]' },
  { what: 'load more', path: PAGED, press: 'a.loadmore' },
  { what: 'tick a row', path: ROWS, press: '[name="check[]"]' },
  { what: 'open a row', path: ROWS, press: '#table a.edit' },
  { what: 'open “New item”', path: ROWS, press: '.links a[href*="edit=customers"]' },
  { what: 'open “Modify”', path: ROWS, press: '#table thead a[href*="modify=1"]' },
  { what: 'open ticked rows (a POST)', path: ROWS, given: ROW_TICKED, press: '[name=edit]' },
  { what: 'open a copy of a row (a POST)', path: ROWS, given: ROW_TICKED, press: '[name=clone]' },
  { what: 'open “Alter table”', path: ROWS, press: '.links a[href*="create=customers"]' },
  { what: 'open “Add trigger”', path: at('table=orders'), press: '#content a[href*="trigger=orders"]' },
  { what: 'add a line to the form', path: COLUMNS, press: '[name="add[1]"]' },
  { what: 'take a line off the form', path: COLUMNS, press: '[name="drop_col[2]"]' },
  { what: 'show an export (a POST)', path: at('dump='), press: '#content [type=submit]' },
  { what: 'run a SELECT', path: at('sql=SELECT * FROM orders'), press: EXECUTE },
];
