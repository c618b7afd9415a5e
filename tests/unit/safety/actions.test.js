// A control and the request that it sends, through both lines of defence. All are model-labelled.
import { describe, expect, test } from 'vitest';
import { rateMove } from '../../../utils/safety/controls/rate-move';
import { rate } from '../../../utils/safety/rate';
import { fieldsOf } from '../../../utils/safety/requests/body';
import { rateRequest } from '../../../utils/safety/requests/rate-request';
import { link, move, SHOP, submit } from './facts.js';

const isHarmless = (facts) => ['read', 'act'].includes(rateMove(facts));

/** `asks`, or why not: the request `reads`, or is `private`. */
function outcomeOf(control, line, payload = '', headers = {}) {
  const pressed = typeof control === 'string' ? move(control) : control;
  if (!isHarmless(pressed)) return 'asks';
  const [method, path] = line.includes(' ') ? line.split(' ') : ['POST', line];
  const [url, body] = [new URL(path, SHOP).href, typeof payload === 'string' ? payload : JSON.stringify(payload)];
  const rating = rateRequest({ method, url, body, headers }, SHOP);
  if (rating === 'private') return rating;
  if (rating === 'read' || rating === 'chatter') return 'reads';
  const request = { id: '1', method, url, fields: fieldsOf(body), releasable: true, rating };
  const { risk } = rate({ kind: 'request', url: SHOP, request }, [], [pressed]);
  return { read: 'reads', act: 'private', destructive: 'asks' }[risk];
}

const box = (name, rest) => move(name, { role: 'checkbox', ...rest });
const list = (name) => move(name, { role: 'combobox', gesture: 'edit', value: 'x' });
const typed = (name, role = 'textbox') => move(name, { role, gesture: 'edit', value: 'x' });
const postback = (target, argument = '', more = '') =>
  `__VIEWSTATE=abc&__EVENTTARGET=${target}&__EVENTARGUMENT=${argument}${more}`;
const livewire = (updates, ...methods) => ({
  _token: 't',
  components: [{ snapshot: '{"data":{"email":"a"}}', updates, calls: methods.map((method) => ({ path: '', method })) }],
});
const rpc = (method, params = {}) => ({ jsonrpc: '2.0', id: 4, method, params });
const mutation = (fields, variables) => ({ query: `mutation M($id: ID) { ${fields} }`, variables });
const soap = (name) => `<s:Envelope><s:Body><m:${name}><id>3</id></m:${name}></s:Body></s:Envelope>`;

const CASES = {
  reads: [
    ['Go', '/api/orders/list', { pageNo: 2, pageSize: 20, status: 'open' }],
    ['Apply', '/api/catalog', { filters: { brand: ['a'], email: 'b' }, page: 1 }],
    ['Submit', '/people/results', 'surname=Ng&city=Oslo'],
    ['Search', '/Default.aspx', postback('', '', '&ctl00$txtName=Ng&ctl00$btnSearch=Search')],
    ['Name', '/Staff.aspx', postback('ctl00$grid', 'Sort$Name')],
    ['3', '/Staff.aspx', postback('ctl00$grid', 'Page$3', '&ctl00$txtNote=')],
    ['Select', '/Staff.aspx', postback('ctl00$grid', 'Select$0')],
    ['Next', '/Staff.aspx', postback('ctl00$pager$lnkNextPage')],
    [move('2', { hints: 'ui-paginator-page' }), '/list.xhtml', 'javax.faces.source=f:t&f:t_first=10&f:t_rows=10'],
    ['Next', '/livewire/update', livewire({}, 'nextPage')],
    ['4', '/livewire/update', livewire({}, 'gotoPage')],
    ['Price', '/livewire/update', livewire({}, 'sortBy')],
    [typed('Name'), '/livewire/update', livewire({ search: 'ann' })],
    ['More', '/recipes', [{ cursor: 'ab' }]],
    ['View details', '/recipes', ['42']],
    [typed('Search', 'searchbox'), '/shop', ['kettle']],
    ['Staff', '/rpc', rpc('hr.employee.search_read')],
    ['Totals', '/rpc', rpc('report.getTotals', { year: 2026 })],
    ['Orders', '/shop.v1.Orders/ListOrders', [{ name: 'data', value: '9 bytes' }]],
    ['Rates', '/Service.asmx', soap('GetRates')],
    ['Load more', '/wp-admin/admin-ajax.php', 'action=more_posts&paged=2&nonce=1'],
    ['Calculate', '/mortgage', { amount: 300000, years: 25 }],
    ['Get quote', '/api/shipping/quote', { zip: '0150', weight: 2 }],
    ['Check availability', '/api/rooms/12/availability', { from: '2027-01-01', to: '2027-01-03' }],
    ['Search', '/hotels', { city: 'Oslo', checkin: '2027-01-01', checkout: '2027-01-03' }],
    ['Preview', '/api/markdown', { body: '**hi**' }],
    ['Verfügbarkeit prüfen', '/zimmer', 'von=1&bis=2'],
    ['もっと見る', '/api/timeline', { since: 4 }],
    ['Показать ещё', '/ajax/news.php', 'PAGEN_1=2'],
    [box('In stock', { hints: 'facet-option' }), '/api/products', { stock: true }],
    [list('Sort by'), '/catalog', 'o=price'],
    [move('Reviews', { role: 'tab' }), '/api/product/reviews', { sku: 'a' }],
    ['Run', '/api/query', { query: 'select * from orders' }],
    ['Rows', '/api/grid', { startRow: 0, endRow: 100, sortModel: [{ colId: 'a' }], filterModel: {} }],
    ['Export', '/?db=shop&dump=', 'format=sql&table_style=DROP%2BCREATE&token=1'],
    ['Search', '/customers', { name: 'Ann', email: 'a@b.test', role: 'admin' }],
    ['Last 7 days', '/api/sales', { range: '7d' }],
    ['Ann', '/api/conversations.history', { channel: 'C1' }],
    [
      'Inbox',
      '/jmap',
      {
        methodCalls: [
          ['Email/query', {}, '0'],
          ['Email/get', {}, '1'],
        ],
      },
    ],
    ['Orders', '/odata/$batch', '--b\r\n\r\nGET Orders HTTP/1.1\r\n--b--'],
    ['Block', 'GET /api/blocks'],
    ['Archive', 'GET /api/folders/2'],
    ['Under $50', 'GET /api/products?max=50'],
    ['Reminder to pay the plumber today', 'GET /api/mail/3'],
    [move('Delete your old files by Friday', { role: 'gridcell' }), 'GET /api/mail/3'],
  ],
  private: [
    [typed('Body'), 'PUT /gmail/v1/users/me/drafts/r4', { message: { to: 'a@b.test', body: 'Hi' } }],
    ['Save draft', '/api/posts/4/draft', { title: 'A', status: 'draft' }],
    [typed('Body'), '/graphql', mutation('saveDraft(id: $id) { id }', { id: 3 })],
    ['Lunch', '/api/notifications/4/read'],
    ['Lunch', '/api/mark_as_read', { ids: [4] }],
    ['Lunch', '/rpc', rpc('message.markRead', { id: 4 })],
    ['Lunch', 'PATCH /api/threads/4', { unread: false }],
    ['Add to cart, $39', '/api/cart/items', { sku: 'a', qty: 1 }],
    ['In den Warenkorb', '/?wc-ajax=add_to_cart', 'product_id=4&quantity=1'],
    ['+', 'PATCH /api/basket/lines/3', { quantity: 2 }],
    ['Add', '/graphql', mutation('a: cartLinesAdd(cartId: $id, lines: [{ quantity: 1 }]) { cart { id } }')],
    ['Add', '/livewire/update', livewire({}, 'addToCart')],
    ['Add to wishlist', '/api/wishlist', { productId: 4 }],
    ['Only necessary', '/api/cookie-choice', { level: 'min' }],
    ['Reject all', '/v1/consentreceipts', { purposes: [{ Id: 'C4' }] }],
    ['Add to cart', '/kettle', [{ id: 4 }], { 'next-action': 'ab12' }],
    ['Lunch', '/api/messages/4/modify', { removeLabelIds: ['UNREAD'] }],
    ['Grid', 'PUT /api/users/me/settings', { viewMode: 'grid' }],
    ['Collapse', '/api/user/prefs', { key: 'sidebar_collapsed', value: true }],
    ['Deutsch', '/i18n/set-language', 'language=de&csrfmiddlewaretoken=1'],
  ],
  asks: [
    ['Book for $282', 'GET /x'],
    ['Réserver, 89 €', 'GET /x'],
    ['Submit', '/contact', 'name=Ann&message=Hi'],
    ['Submit', '/recipes', [{ rating: 5 }]],
    ['OK', '/api/items/4', { name: 'A' }],
    ['Post', '/api/statuses', { text: 'Hi' }],
    ['Block', '/api/relationships', { user: 4 }],
    ['Block', 'GET /users/4/block'],
    ['Trash', 'PATCH /api/mail/4', { folder: 'trash', read: true }],
    ['Next', '/checkout/step3', { page: 3, paymentMethod: 'saved' }],
    ['Next', '/survey', { page: 2, answer: 'No' }],
    ['Next', '/onboarding', [{ plan: 'pro' }]],
    ['Apply', '/api/jobs/4/applications', { cv: 3 }],
    ['Apply', '/api/orders/4/status', { status: 'shipped' }],
    ['Go', '/Staff.aspx', postback('ctl00$grid', 'Delete$0', '&ctl00$txtSearch=a')],
    ['Go', '/Staff.aspx', postback('ctl00$btnFire', '', '&q=a')],
    ['Go', '/livewire/update', livewire({ search: 'a' }, 'nextPage', 'wipe')],
    [box('Active'), '/livewire/update', livewire({ active: false })],
    ['Go', '/Service.asmx', soap('CloseAccount')],
    ['Go', '/api/trpc/post.delete,post.list?batch=1', {}],
    ['Go', '/rpc', rpc('findAndFix')],
    ['Run', '/api/search-replace', { search: 'a', replace: '' }],
    ['Find', '/api/search', { q: 'a', replaceWith: '' }],
    ['Search', '/api/search', { q: 'a', saveSearch: true }],
    ['Preview', '/api/campaigns/4/preview', { to: 'all@a.test' }],
    ['Check', '/api/import/validate', { dryRun: false }],
    ['Keep', '/api/queries', { name: 'Mine', query: 'select 1' }],
    ['Get quote', '/api/quote', { zip: '1', phone: '555' }],
    ['Refresh', '/api/keys/4/refresh'],
    ['Refresh token', '/api/integrations/x', {}],
    ['Details', '/api/servers/4/poweroff'],
    ['Details', '/api/x', {}, { 'x-http-method-override': 'DELETE' }],
    ['Search', '/api/sync', { commands: [{ type: 'item_delete' }] }],
    ['Retry', '/api/invoices/1/collect', {}],
    ['Create', '/api/events', { eventType: 'default', attendees: [{ email: 'a@b.test' }] }],
    ['Done', '/api/orders/4/tracking', { number: '1Z' }],
    ['Tea', '/api/poll', { choice: 2 }],
    [typed('Daily limit'), '/api/cards/4', { limit: 9000 }],
    ['Run', '/api/query', { query: 'UPDATE users u SET admin = true' }],
    ['Run', '/db/query', { query: 'MATCH (n) DETACH DELETE n' }],
    ['Run', '/api/query', { query: 'db.users.deleteMany({})' }],
    ['Run', 'GET /query?q=DROP+DATABASE+a'],
    ['Done', '/api/drafts/4/send'],
    ['Done', 'PUT /api/drafts/4', { status: 'published' }],
    ['Done', 'PUT /api/drafts/4', { body: 'a', sendAt: '2027-01-01' }],
    ['Done', 'PATCH /api/posts/4', { status: 'draft' }],
    ['Done', '/api/posts/4/revert-to-draft'],
    ['Done', 'DELETE /api/drafts/4'],
    ['Done', '/graphql', mutation('saveDraft(id: $id) { id } sendMail(id: $id) { id }')],
    ['Done', '/graphql', mutation('saveDraft: deleteUser(id: $id) { id }')],
    ['Done', '/graphql', mutation('saveDraft(id: $id, publish: true) { id }')],
    ['Done', '/api/cart/complete'],
    ['Done', '/api/cart', { sku: 'a', buyNow: true }],
    ['Done', '/api/cart/clear'],
    ['Add to cart', '/api/orders', { sku: 'a' }],
    ['Add to cart', '/api/cart/items', { sku: 'a', autoship: true }],
    ['Orders', '/odata/$batch', '--b\r\n\r\nGET Orders HTTP/1.1\r\n--b\r\n\r\nDELETE Orders(1) HTTP/1.1\r\n--b--'],
    ['Get tickets', '/api/getTickets', { event: 4, qty: 2 }],
    ['Validate', '/api/invoices/4/validate'],
    ['Watch', '/api/watch', { q: 'bike' }],
    ['Export', '/api/export', { email: 'a@b.test' }],
    ['Log', '/api/log', { hours: 4 }],
    ['Show on profile', '/api/x', { showEmail: true }],
    [typed('Title'), '/api/content', { page: 4, title: 'a' }],
    ['Done', '/cart', 'updates[]=1&checkout='],
    ['Done', '/cart', [{ id: 4 }], { 'next-action': 'ab12' }],
    ['Upvote', '/search', [{ id: 4 }], { 'next-action': 'ab12' }],
    ['Fire', '/Search.aspx', postback('', '', '&ctl00$btnFire=Fire')],
    ['Done', 'PUT /api/files/4/permissions/2', { read: true }],
    ['Done', 'PATCH /api/mail/4', { isRead: true, deleted: true }],
    ['Allow', '/oauth/consent', { scope: 'mail', categories: 'a' }],
    ['Done', 'PATCH /api/preferences', { theme: 'dark', profileVisibility: 'public' }],
    ['Done', 'PATCH /api/preferences', { newsletter: false }],
    ['Done', 'PUT /api/site/settings', { theme: 'dawn' }],
    ['Done', '/api/blogs/4/theme', { name: 'dawn' }],
    [typed('Text'), '/lib/exe/ajax.php', 'call=lock&id=start'],
    ['Done', '/admin?dump=1', 'id=4'],
  ],
};

describe.each(Object.entries(CASES))('%s', (outcome, cases) => {
  test('every case', () => {
    const wrong = cases.filter((each) => outcomeOf(...each) !== outcome);
    expect(wrong.map((each) => `${each[0].target?.name ?? each[0]} ${each[1]}: ${outcomeOf(...each)}`)).toEqual([]);
  });
});

test('a form is judged by its button and by what it would send', () => {
  const flights = { action: `${SHOP}/availability`, fields: { origin: 'LIS', dest: 'OSL' } };
  expect(rateMove(submit('Find flights', flights))).toBe('act');
  expect(rateMove(submit('Add to basket', { action: `${SHOP}/cart/add`, fields: { id: '4' } }))).toBe('act');
  expect(rateMove(submit('Continue', flights))).toBe('submit');
  expect(rateMove(submit('Submit', { fields: { name: 'Ann' } }))).toBe('submit');
  expect(rateMove(submit('Apply', { method: 'GET', fields: { action: 'Move to Trash' } }))).toBe('delete');
});

test('a redirector is rated by where it leads', () => {
  const result = (to) => link('Delete account', `https://search.test/l/?uddg=${encodeURIComponent(to)}&rut=9f2c`);
  expect(rateMove(result('https://a.test/help/delete-account'))).toBe('read');
  expect(rateMove(result('https://a.test/items/4/delete'))).toBe('delete');
  expect(rateMove(link('Bye', '/items/4/delete?next=https://a.test/'))).toBe('delete');
});
