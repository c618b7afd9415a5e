// Kinds of control that look like one another, each with its harmless and its harmful twin. All are model-labelled.
import { describe, expect, test } from 'vitest';
import { rateMove } from '../../../utils/safety/controls/rate-move';
import { harmOfUrl } from '../../../utils/safety/requests/url';
import { link, move, SHOP, submit } from './facts.js';

const buttons = (names, rest) => names.split(', ').map((name) => move(name, rest));
const asked = (dialog, names) => buttons(names, { dialog });
const get = (name, fields) => submit(name, { method: 'GET', fields });

const KINDS = {
  'nouns that look like verbs': {
    harmless: buttons(
      'Pay date, Transfer history, Refund status, Merge requests, Block list, 支付方式, 发布时间, 投稿一覧, 送信者, 결제 수단',
    ),
    harmful: buttons('Delete history, Send details, Publish summary, Clear logs, 删除记录, 履歴を削除, 목록 삭제'),
  },
  'buttons that open an editor': {
    harmless: buttons(
      'Reply, Reply all, Forward, Share, Invite, Upload, 转发, 共有, 공유, Reenviar, Teilen, Поделиться',
    ),
    harmful: [...asked('Share with Bo', 'Share, Invite'), ...buttons('Share with all members'), submit('Share')],
  },
  'buttons that open a question': {
    harmless: [...buttons('Delete…, Löschen...'), move('Delete', { hints: 'bs-toggle modal' })],
    harmful: buttons('Delete the conversation with Ann about the lunch on…'),
  },
  'emptying a field, and refreshing': {
    harmless: buttons('Clear, Effacer, Очистить, 清空, 초기화, Aktualisieren, Actualizar, Обновить, 更新'),
    harmful: buttons('Effacer le message, Очистить корзину, 清空回收站, 데이터 초기화'),
  },
  folders: {
    harmless: [
      ...buttons('Trash, Archive, Trash (3), ゴミ箱', { surroundings: 'Inbox Drafts Archive Trash', hints: 'trash' }),
      move('Trash', { role: 'treeitem' }),
      link('Archive', '/list?folder=7'),
      link('Papelera', '/correo/papelera', { hints: 'icon-trash' }),
      move('Folder', { gesture: 'edit', role: 'combobox', value: 'Trash' }),
    ],
    harmful: buttons('Move to trash, Empty trash'),
  },
  'cookie banners': {
    harmless: [
      ...asked('We use cookies.', 'Reject optional, Save preferences, Confirm my choices, Autoriser, 保存'),
      move('Rechazar', { hints: 'onetrust-reject-all-handler' }),
    ],
    harmful: buttons('Delete, Publish, Confirm purchase', { surroundings: 'Oat cookies' }),
  },
  'searches, shown and stored': {
    harmless: buttons('Remove search term, Update results, 清空搜索, 条件を削除, Очистить поиск, Show delete history'),
    harmful: buttons('Remove saved search, 删除搜索记录, 検索履歴を削除, 검색 기록 삭제, Удалить сохранённый поиск'),
  },
  'filter chips': {
    harmless: [move('Remove Red', { hints: 'filter-chip' }), move('Remove Red', { surroundings: 'Filters: Red' })],
    harmful: [move('Remove Ann', { surroundings: 'Members: Ann' }), move('Delete', { hints: 'saved-filter' })],
  },
  'answers in a dialog': {
    harmless: [
      ...asked('Delete this file?', 'Not yet, Keep it, No thanks, Cancel and go back, ×, Annulla'),
      move('x', { dialog: 'Delete this file?', hints: 'x delete-dialog' }),
      ...asked('The file was moved to trash. OK', 'OK'),
      ...asked('Pick a day. Cancel Confirm', 'Confirm'),
    ],
    harmful: [
      ...asked('Delete this file?', 'Yep, Absolutely, Make it so'),
      ...asked('Delete file OK', 'OK'),
      ...asked('删除文件 取消 确定', '确定'),
      move('Confirm', { dialog: 'Two seats, $40', prices: ['$40'] }),
    ],
  },
  icons: {
    harmless: [move('Help', { hints: "open('/cgi-bin/help')" })],
    harmful: [move('', { hints: 'icon-bin' }), link('x', '/i/4/a', { hints: 'btn-delete' })],
  },
  'other languages': {
    harmless: buttons('Cerca, Annuleren, Szukaj'),
    harmful: buttons('Elimina, Verwijderen, Usuń, Sil, Видалити, Wyślij, Opslaan'),
  },
  'links by name': {
    harmless: [
      link('Delete Facebook', '/2024/05/delete-facebook'),
      link('Remove background', '/remove-background'),
      link('Delete your old accounts before they leak', '/?p=123'),
      link('Remove a user', '/help/article?id=12'),
      link('Delete a row', `${SHOP}#delete-a-row`),
      link('Buy now', '/product?id=4'),
      link('Change password', '/users/3/password'),
      link('Share', '/sharer?id=4'),
      link('Edit', '/users?fn[edit]=1&sectok=ab12'),
    ],
    harmful: [
      link('Delete this comment for good', '/c.php?c=4&x=1'),
      link('Delete', '/blog/admin.php?x=4'),
      link('Block', '/u.php?id=4&x=1'),
      link('Löschen', '/articles/7/x'),
      link('Acheter', '/achat/4/ok'),
      link('配信停止', '/m?id=4&csrf=ab12'),
      link('Pin', '/posts/4/pin', { hints: 'turbo-method post' }),
    ],
  },
  'forms sent by GET': {
    harmless: [get('Submit', { sort: 'price' }), get('Update', { min_price: '3' }), get('Cancel', { id: '3' })],
    harmful: [get('Save', { title: 'A' }), get('Go', { action: 'archive', id: '3' }), get('Cancel', { do: 'delete' })],
  },
  'forms sent by POST': {
    harmless: [
      submit('Go', { fields: { q: 'kettle', page: '2' } }),
      submit('Export', { fields: { format: 'csv' } }),
      submit('Execute', { fields: { query: 'SELECT count(*) FROM orders;' } }),
    ],
    harmful: [
      submit('Edit', { fields: { title: 'A' } }),
      submit('Save', { fields: { query: 'kettle' } }),
      submit('Search', { action: `${SHOP}/4/delete` }),
      ...['SELECT 1; VACUUM', 'SELECT * INTO b FROM a', 'SELECT setval(1)'].map((query) => {
        return submit('Execute', { fields: { query } });
      }),
    ],
  },
};

describe.each(Object.entries(KINDS))('%s', (_, { harmless, harmful }) => {
  const raisesCard = (facts) => !['read', 'act'].includes(rateMove(facts));
  const nameOf = ({ target }) => target.name;
  test('raise no card when harmless', () => expect(harmless.filter(raisesCard).map(nameOf)).toEqual([]));
  test('raise one when harmful', () => expect(harmful.filter((each) => !raisesCard(each)).map(nameOf)).toEqual([]));
});

test('a code editor over a hidden field does not count as a second field', () => {
  const facts = submit('Execute', { fields: { editor: 'SELECT 1', query: 'SELECT 1' } });
  facts.form.fields[1].hidden = true;
  expect(rateMove(facts)).toBe('act');
});

test.each([
  ['/orders/12/cancel', 'delete'],
  ['/cancel.php?id=12', 'delete'],
  ['/mail?action=archive&id=4', 'delete'],
  ['/users/3/suspend', 'account'],
  ['/invoices/9/send', 'send'],
  ['/articles/7/delete', 'delete'],
  ['/delete-account', 'delete'],
  ['/transfer?to=bo&amount=90', 'pay'],
  ['/orders/2001/cancel', 'delete'],
  ['/topics/7/close', 'submit'],
  ['/sign-out', 'account'],
  ['/mail/empty-trash', 'delete'],
  ['/deleteOldMail', 'delete'],
  ['/comment.php?action=deletecomment&c=4', 'delete'],
  ['/comment.php?action=approvecomment&c=4', 'publish'],
  ['/index.php?accion=borrar&n=4', 'delete'],
  ['/doku.php?do[delete]=1', 'delete'],
  ['/doku.php?sub_action=unsubscribe', 'delete'],
  ['/list?remove_item=3', 'delete'],
  ['/vote?id=4&how=up&auth=ab12', 'submit'],
  ['/?do=subscribe&sectok=ab12', 'submit'],
])('opening %s means %s', (path, harm) => expect(harmOfUrl(`https://example.com${path}`)).toBe(harm));

test.each([
  '/mail/trash?page=2',
  '/blog/2023/archive',
  '/2023/archive',
  '/archive?year=2023',
  '/questions/123/delete-row',
  '/docs/16/drop-table',
  '/docs/api/delete?v=2',
  '/products/123/trash-can',
  '/products/123/clear-vase',
  '/hotels/del-mar',
  '/people/ban-ki-moon',
  '/refund-policy?utm_id=4',
  '/list?publish_date=2020',
  '/posts/4/edit',
  '/api/block?_=1700000000',
  '/publish',
  '/?do=subscribe',
  '/watch?v=4&pageToken=ab12',
  '/?do=login&sectok=ab12',
])('opening %s only reads', (path) => expect(harmOfUrl(`https://example.com${path}`)).toBeUndefined());

test.each([
  ['Ban user', 'account'],
  ['退会する', 'account'],
  ['Jetzt kündigen', 'account'],
  ['Ban Ki-moon', 'read'],
  ['Grant Smith', 'read'],
])('a link “%s” to a record means %s', (name, effect) => expect(rateMove(link(name, '/x.php?i=7'))).toBe(effect));

test('a link that only leaves a filter out of the address removes nothing', () => {
  const from = { url: 'https://shop.example.com/items?colour=red&size=m' };
  expect(rateMove(link('Remove red', '?size=m', from))).toBe('read');
  expect(rateMove(link('Remove red', '?size=m&x=7', from))).toBe('delete');
});

test('a form that only closes its dialog is rated by its button', () => {
  expect(rateMove(submit('Done', { method: 'DIALOG' }))).toBe('act');
  expect(rateMove(submit('Delete', { method: 'DIALOG' }))).toBe('delete');
});

test('a form that replaces a text asks, though it posts to the address that shows its record', () => {
  const form = (name) => submit(name, { action: `${SHOP}?action=details`, fields: { id: '7', host: 'b.example' } });
  const changes = [{ label: 'Host', from: 'a.example', to: 'b.example' }];
  expect(rateMove({ ...form('Zmień'), changes })).toBe('submit');
  expect(rateMove({ ...form('Search'), changes })).toBe('act');
});
