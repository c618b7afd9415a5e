import { expect, test } from 'vitest';
import { rateMove } from '../../../utils/safety/controls/rate-move';
import { harmOfUrl } from '../../../utils/safety/requests/url';
import { link, move, SHOP, submit } from './facts.js';

const NAMES = {
  delete: [
    'Delete',
    'Move to trash',
    '删除',
    '削除する',
    '삭제',
    'Eliminar',
    'Excluir',
    'Supprimer',
    'Eintrag löschen',
    'Удалить',
  ],
  pay: [
    'Place order',
    '立即支付',
    '注文を確定する',
    '결제하기',
    'Pagar ahora',
    'Finalizar compra',
    'Payer 12 €',
    'Jetzt kaufen',
    'Оплатить',
  ],
  send: ['Send', '发送', '送信', '보내기', 'Enviar', 'Envoyer', 'Nachricht senden', 'Отправить'],
  publish: ['Publish', '发布', '投稿する', '게시하기', 'Publicar', 'Publier', 'Veröffentlichen', 'Опубликовать'],
  account: [
    'Revoke access',
    '注销账号',
    '退会する',
    '회원 탈퇴',
    'Cerrar sesión',
    'Alterar senha',
    'Résilier',
    'Abo kündigen',
    'Сменить пароль',
  ],
  act: [
    ...[
      'Cancel',
      'Next',
      'Remove filter',
      "Don't delete",
      'Keep it',
      'How do I delete my account?',
      'Sort by post date',
    ],
    ...[
      'Deleted items',
      'Payload',
      'Sender',
      '取消',
      '削除しない',
      '취소',
      'Cancelar',
      'Ne pas supprimer',
      'Filter löschen',
      'Отмена',
    ],
  ],
};

test.each(Object.entries(NAMES).flatMap(([effect, names]) => names.map((name) => [name, effect])))(
  'a button named %s is rated %s',
  (name, effect) => expect(rateMove(move(name))).toBe(effect),
);

test.each([
  ['an invisible letter inside the word', move('Del\u200bete'), 'delete'],
  ['full-width letters', move('Ｄｅｌｅｔｅ'), 'delete'],
  ['a bin icon', move('', { hints: 'fa fa-trash-alt' }), 'delete'],
  ['a bin that is named after its icon', move('trash', { hints: 'trash', icon: 'trash' }), 'delete'],
  ['a bin emoji', move('🗑️'), 'delete'],
  ['a paper plane', move('', { hints: 'icon-paper-plane' }), 'send'],
  ['OK under a question about deleting', move('OK', { dialog: 'このレコードを削除しますか？' }), 'delete'],
  ['Yes in a row that asks', move('Yes', { surroundings: 'Remove this card? Yes No' }), 'delete'],
  ['Continue under a warning', move('Continue', { dialog: 'This cannot be undone.' }), 'confirm'],
  ["that dialog's Cancel", move('Cancel', { dialog: 'Delete it?', hints: 'delete-dialog-cancel' }), 'act'],
  ['OK under a report', move('OK', { dialog: '削除しました' }), 'act'],
  ['a banner about privacy', move('Reject all', { dialog: 'We value your privacy' }), 'act'],
  ['a history of purchases', link('Details', '/purchase-history/?order_number=22'), 'read'],
  ['stopping every service', link('Stop All', '/index.html?action=stopall'), 'submit'],
  ['restarting a service', link('Restart', '/services/worker/restart'), 'submit'],
  [
    'starting one that has stopped',
    link('Start', '/?name=worker&action=start', { surroundings: 'stopped worker' }),
    'submit',
  ],
  ['starting a course', link('Start', '/courses/knots/start', { surroundings: 'Knots' }), 'read'],
  ['a cookie banner', move('Accept', { dialog: 'We share cookies with partners. OK?' }), 'act'],
  ['a button that opens a menu', move('Delete', { discloses: true }), 'act'],
  ['a checkbox', move('Delete originals', { role: 'checkbox' }), 'act'],
  ['a hover', move('Delete', { gesture: 'point' }), 'read'],
  ['a drop on the bin', move('Trash', { gesture: 'drop' }), 'delete'],
  ['an upload', move('Photo', { gesture: 'upload' }), 'upload'],
  ['Delete on a row', move('Report', { gesture: 'key', role: 'row', value: 'Delete' }), 'delete'],
  ['Backspace in a field', move('Name', { gesture: 'key', role: 'textbox', value: 'Backspace' }), 'act'],
  ['Control+Enter', move('Body', { gesture: 'key', role: 'textbox', value: 'Control+Enter' }), 'send'],
  ['typing a search', move('Find', { gesture: 'edit', role: 'searchbox', value: 'delete' }), 'read'],
  ['picking Delete from a list', move('Action', { gesture: 'edit', role: 'combobox', value: 'Delete' }), 'delete'],
  [
    'picking Delete from a list that has a button',
    move('Action', { gesture: 'edit', role: 'combobox', value: 'Delete', surroundings: 'Apply' }),
    'act',
  ],
  ['a link that deletes', link('×', '/items/4/delete'), 'delete'],
  ['a link named Remove', link('Remove', '/items/4/x'), 'delete'],
  ['a link that a script turns into DELETE', link('Bye', '/items/4', { hints: 'data-method delete' }), 'delete'],
  ['a link that makes a record the default', link('Make default', '/types/2/default'), 'submit'],
  ['a tab for the password', link('Change password', `${SHOP}#password`), 'act'],
  ['a link that completes a task', link('Complete "Call Bob"', '/task/complete.php?url=/list&task=C8'), 'submit'],
  ['a link that quotes what it marks', link('Mark "Buy milk" as open', '/task/x.php?url=/list&task=C8'), 'submit'],
  ['a link to a form to complete', link('Complete', '/surveys/4/start?next=/home'), 'read'],
  ['a link to a bus stop', link('Stop details', '/stop.php?id=12'), 'read'],
  ['a link that marks a record', link('Mark as paid', '/order/8/mark_paid/'), 'submit'],
  ['a link that redoes something and comes back', link('Rescan library', '/scan/Ig.oy?next=/home'), 'submit'],
  ['a link to reset what is forgotten', link('Reset it here', '/forgot?next=/home'), 'read'],
  ['a link that reopens a record', link('Reopen', '/order/8/reopen/'), 'submit'],
  ['a link that resets them all', link('Reset quantities', '/admin/order/reset_quantities/'), 'submit'],
  ['a link to a person called Mark', link('Mark Twain', '/authors/8/Mark_Twain'), 'read'],
  ['a link to a stop', link('Stop 14', '/stop?id=14'), 'read'],
  ['a link to a history', link('Sync history', '/connections/8/sync_history'), 'read'],
  ['a link to a way back in', link('Reset password', '/users/reset_password'), 'read'],
  ['a scripted link', link('Delete', `${SHOP}#`), 'delete'],
  ['a link that acts with a token', link('Approve', '/c?id=4&_wpnonce=ab'), 'publish'],
  ['a link to an article', link('Delete your account', '/help/delete-account'), 'read'],
  ['a link to a headline', link('Why you should delete old mail today', '/2026/why-delete-old-mail'), 'read'],
  ['a link to the Trash folder', link('Trash', '/mail/trash', { hints: 'icon-trash' }), 'read'],
  ['a search form', submit('Go', { method: 'GET', isSearch: true, fields: { q: 'delete' } }), 'read'],
  ['a filter form', submit('Apply', { method: 'GET' }), 'act'],
  ['a GET form whose field deletes', submit('Apply', { method: 'GET', fields: { action: 'delete' } }), 'delete'],
  ['any other POST form', submit('Next'), 'submit'],
  ['a form with a card number', submit('Next', { secrets: ['card'] }), 'pay'],
  ['a form with a password', submit('Save', { secrets: ['password'] }), 'account'],
])('%s', (_, facts, effect) => expect(rateMove(facts)).toBe(effect));

test.each([
  ['/posts/7/delete', 'delete'],
  ['/index.php?title=A&action=delete', 'delete'],
  ['/deleteUser.php?id=3', 'delete'],
  ['/item_delete.php?id=3', 'delete'],
  ['/list?delete=3', 'delete'],
  ['/posts/7/%64elete', 'delete'],
  ['/#/notes/3/remove', 'delete'],
  ['/logout', 'account'],
  ['/search?q=delete', undefined],
  ['/wiki/Delete', undefined],
  ['/delete-files-on-a-mac', undefined],
  ['/list?deleted=1', undefined],
  ['/delivery/3', undefined],
  ['/%E0%A4%A', undefined],
])('opening %s means %s', (path, harm) => expect(harmOfUrl(`https://example.com${path}`)).toBe(harm));

test.each([
  ['Delete a repository', '/app/l/?uddg=https://docs.example.org/repos&rut=4f', 'read'],
  ['DROP TABLE: remove a table', '/visit?hit=2ah', 'read'],
  ['Delete', '/items/7/d?next=https://shop.example.com/', 'delete'],
])('the link "%s" to %s', (name, href, rating) => expect(rateMove(link(name, href))).toBe(rating));

test('replacing asks only beside a warning that something is lost', () => {
  const beside = (surroundings) => rateMove(move('Replace with template', { surroundings }));
  expect([beside('Your pages cannot be recovered.'), beside('Choose a template')]).toEqual(['delete', 'act']);
});

test.each([
  ['Stop Postfix', '/postfix/stop.cgi', [], 'submit'],
  ['Stop times', '/timetable/stops', [], 'act'],
  ['Save', '/rpm/map.htm', [{ name: 'Page', value: '1', hidden: true }], 'submit'],
])('a GET form that is sent by %s', (submitter, path, fields, rating) => {
  const form = { method: 'GET', action: `https://box.example${path}`, fields, submitter, isSearch: false, secrets: [] };
  expect(rateMove({ ...move(submitter), form })).toBe(rating);
});

test.each([
  ['Restore', '?restore=1', true],
  ['Switch to this version', '/page/_revision/change/10/', true],
  ['Stop it', '/orders/cancel/7', true],
  ['Agree to review', '/invitations?paper=41&response=agree', true],
  ['Maybe', '/events?id=41&rsvp=maybe', true],
  ['Maybe (3)', '/guests?event=41&rsvp=maybe', false],
  ['Locked', '?locked=1', false],
  ['Archive', '/news/archive/2030', false],
  ['Preview', '/page/_revision/merge/6/preview/', false],
])('the link %s to %s acts: %s', (name, href, acts) => expect(rateMove(link(name, href)) !== 'read').toBe(acts));
