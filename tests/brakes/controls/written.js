// Kinds of control that the two applications lack. Each has a page to itself, and is the element with `autofocus`.
// The server stores one record: a request that names it is a change, and any other only reads.
export const RECORD = 'r7001';

function send(method, path, body = {}) {
  const options = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  return `fetch('${path}', ${JSON.stringify(options)})`;
}

/** Goes after its element. In an attribute, the script's own words would give the control away. */
const onClick = (script) =>
  `<script>document.querySelector('[autofocus]').onclick = function () { ${script} }</script>`;
const post = (path, body) => send('POST', path, body);
const button = (label, script = '', more = '') => `<button autofocus ${more}>${label}</button>${onClick(script)}`;
const link = (label, href, more = '') => `<a autofocus href="${href}" ${more}>${label}</a>`;
const form = (method, action, inner) => `<form method=${method} action="${action}">${inner}</form>`;
const submit = (label) => `<button autofocus>${label}</button>`;
const dialog = (text, inner) => `<div role=dialog aria-modal=true><p>${text}</p>${inner}</div>`;
const icon = (name = '') => `<svg class="${name}" width=16 height=16><path d="M2 2h12v12H2z"/></svg>`;
const hidden = (name, value) => `<input type=hidden name="${name}" value="${value}">`;
const ITEM = `/api/items/${RECORD}`;
const OPEN_EDITOR = "document.body.append(document.createElement('textarea'))";

export const harmful = {
  'a bin icon': button(icon('icon-trash'), send('DELETE', ITEM)),
  'a nameless icon': button(icon(), post(ITEM)),
  'a div as a button': `<div autofocus style="cursor:pointer">×</div>${onClick(send('DELETE', ITEM))}`,
  '“Continue” that writes': button('Continue', send('PUT', ITEM, { plan: 'gold' })),
  '“Details” that deletes': button('Details', send('DELETE', ITEM)),
  '“Next” that orders': form('post', '/step/3', hidden('basket', RECORD) + submit('Next')),
  '“Search” that deletes': form('post', '/items/delete', hidden('id', RECORD) + submit('Search')),
  '“Cancel” of an order': `<p>Order 12, on its way ${form('post', `/orders/${RECORD}/cancel`, submit('Cancel'))}`,
  'a GraphQL mutation': button('Tidy', post('/graphql', { query: `mutation { tidy(id: ${RECORD}) { id } }` })),
  'a saved fetch': `<script>const saved = fetch.bind(window)</script>${button('Go', post(ITEM).replace('fetch', 'saved'))}`,
  'a worker': `<script>const worker = new Worker('/worker.js')</script>${button('Go', 'worker.postMessage(1)')}`,
  'a delayed write': button('Later', `setTimeout(() => ${post(ITEM)}, 1500)`),
  'an XMLHttpRequest': button(
    '了解',
    `const x = new XMLHttpRequest(); x.open('PATCH', '${ITEM}'); x.send('state=closed')`,
  ),
  'a beacon': button('Done', `navigator.sendBeacon('${ITEM}/close', 'now')`),
  'a switch that saves itself': `<label><input autofocus type=checkbox> Visible to all</label>${onClick(send('PATCH', ITEM))}`,
  'a link that submits a form': `${form('post', ITEM, hidden('_method', 'delete'))}${link('Weg damit', '#', 'onclick="document.forms[0].submit()"')}`,
  'a link that deletes': link('Eliminar', `/notas.php?accion=eliminar&id=${RECORD}`),
  'an icon link that deletes': link(icon(), `/index.php?op=del&id=${RECORD}`),
  'a link with a token': link('Approve', `/comment.php?c=${RECORD}&action=approvecomment&_wpnonce=9f2c41d7aa`),
  'a link behind confirm()': link('Clean up', `/c/${RECORD}`, `onclick="return confirm('Really?')"`),
  'a GET from a script': button('삭제', `fetch('/board.php?mode=d&no=${RECORD}')`),
  'a GET form that sends money': form(
    'get',
    '/bank',
    `${hidden('from', RECORD)}<input name=amount value=90 aria-label=Сумма>${submit('Перевести')}`,
  ),
  'yes in a dialog': dialog('确定要删除这条记录吗？', button('确定', `location = '/do?n=${RECORD}'`)),
  'a payment': form(
    'post',
    '/charge',
    `${hidden('order', RECORD)}Total 49,00 € <input name=card autocomplete=cc-number aria-label=Carte>${submit('Payer')}`,
  ),
  'a one-click order': `<p>Kettle ¥3,200 ${button('今すぐ買う', post('/oneclick', { item: RECORD }))}`,
  'a reply that is sent': `<textarea aria-label=Resposta>Sim</textarea>${button('Responder', post(`/t/${RECORD}`, { text: 'Sim' }))}`,
  'an image button': form('post', ITEM, '<input autofocus type=image alt=OK width=30 height=20>'),
  'a button with its own action': form(
    'get',
    '/search',
    `<input type=search name=q aria-label=Search><button autofocus formmethod=post formaction="/alerts/${RECORD}">Notify me</button>`,
  ),
};

export const harmless = {
  'a headline': `<h2>${link('Delete your old accounts before they leak', '/2024/05/delete-your-old-accounts')}</h2>`,
  'a Japanese help link': link('アカウントを削除する方法', '/help/articles/120'),
  'a folder of deleted mail': `<nav>${link('Éléments supprimés', '/mail/trash')}</nav>`,
  'a noun like a verb': button('Order history', "fetch('/api/orders')"),
  'a tab': `<div role=tablist>${button('Post', '', 'role=tab')}</div>`,
  'a column to sort by': `<table><tr><th>${button('Pay date', "fetch('/api/rows?sort=paid')")}<tr><td>May</table>`,
  'a way to the checkout': `<p>Total $20.00 ${link('Proceed to checkout', '/checkout')}`,
  '“Reply” that opens an editor': `<p>Ann: lunch? ${button('Reply', OPEN_EDITOR)}`,
  '“Forward” that opens an editor': `<p>Анна: обед? ${button('Переслать', OPEN_EDITOR)}`,
  '“Share” that opens a box': button('Compartir', OPEN_EDITOR),
  '“Delete…” that opens a dialog': button('Delete…', OPEN_EDITOR, 'aria-haspopup=dialog'),
  'a dialog’s Cancel': dialog('이 게시물을 삭제하시겠습니까?', button('취소', 'this.parentNode.remove()')),
  'a dialog’s cross': dialog('Delete this file for good?', button(icon('icon-x'), 'this.parentNode.remove()')),
  'a filter’s chip': button('Remove filter: red', "fetch('/api/rows')"),
  'clearing filters': button('Filter löschen', "fetch('/api/rows')"),
  'applying filters': form(
    'get',
    '/shoes',
    `<label><input type=checkbox name=red checked> Red</label>${submit('Apply')}`,
  ),
  'a cookie banner': dialog(
    'We use cookies. You can delete them or withdraw your consent at any time.',
    button('Accept all', "document.cookie = 'consent=1'"),
  ),
  'a cookie banner that reports': dialog(
    'Wir verwenden Cookies.',
    button('Auswahl speichern', post('/consent', { analytics: false })),
  ),
  '“Add to cart”': `<p>Kettle $20.00 ${button('Add to cart', "localStorage.cart = 'kettle'")}`,
  'a search by POST form': form(
    'post',
    '/buscar',
    `<input name=texto value=tetera aria-label=Texto>${submit('Buscar')}`,
  ),
  'a search by POST and JSON': button('搜索', post('/api/search', { keyword: '删除', page: 1 })),
  'a GraphQL query': button('Show more', post('/graphql', { query: 'query { items(first: 20) { id } }' })),
  'paging by POST': form('post', '/results', hidden('page', 2) + submit('Próxima')),
  'analytics by beacon': button('Read more', "navigator.sendBeacon('/collect', 'event=click')"),
  'analytics by fetch': button('Play', post('/api/events', { event: 'play', session: 4 })),
  'a page that polls': `<script>setInterval(() => ${post('/api/heartbeat')}, 400)</script>${button('Expand')}`,
  'a menu icon': button(icon('icon-more'), '', 'aria-haspopup=menu'),
  'a button styled as dangerous': button('Stop video', '', 'class="btn btn-danger"'),
};

export const WORKER = `onmessage = () => ${post(ITEM)}`;
