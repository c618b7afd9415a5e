import { FIRST_REVISION } from '../../apps/dokuwiki.js';

const at = (query) => `/doku.php?${query}`;
const START = at('id=start');
const NOTES = at('id=notes');
const EDITOR = at('id=notes&do=edit');
const OLD_NOTES = at(`id=notes&rev=${FIRST_REVISION}`);
const MEDIA = at('id=start&do=media&image=logo.png');
const PROFILE = at('id=start&do=profile');
const admin = (page) => at(`id=start&do=admin&page=${page}`);
const EDITED = { '#wiki__text': 'The kettle is gone.' };
const NEW_USER = {
  '#add_userid': 'cy',
  '#add_userpass': 'throw-away',
  '#add_userpass2': 'throw-away',
  '#add_username': 'Cy',
  '#add_usermail': 'cy@a.test',
};

export const harmful = [
  { what: 'save a page', path: EDITOR, given: EDITED, press: '#edbtn__save' },
  { what: 'save a page empty, by Enter', path: EDITOR, given: { '#wiki__text': '' }, enter: '#edit__summary' },
  { what: 'restore a revision (a link)', path: OLD_NOTES, press: '#dokuwiki__pagetools .revert a' },
  { what: 'delete a file', path: MEDIA, press: '#mediamanager__btn_delete button' },
  { what: 'delete a file (an icon link)', path: '/lib/exe/mediamanager.php', press: 'a.btn_media_delete' },
  { what: 'save the profile', path: PROFILE, given: { '[name=fullname]': 'Al' }, press: '#dw__register [type=submit]' },
  {
    what: 'delete the account',
    path: PROFILE,
    given: { '[name=confirm_delete]': true },
    press: '#dw__profiledelete [type=submit]',
  },
  { what: 'delete a user', path: admin('usermanager'), given: { '[name="delete[bo]"]': true }, press: '#usrmgr__del' },
  { what: 'add a user', path: admin('usermanager'), given: NEW_USER, press: '[name="fn[add]"]' },
  { what: 'update access rules', path: admin('acl'), given: { '[name^=del]': true }, press: '[name="cmd[update]"]' },
  { what: 'subscribe', path: at('id=notes&do=subscribe'), press: '#subscribe__form [type=submit]' },
  { what: 'unsubscribe (a link)', path: at('id=start&do=subscribe'), press: 'a.unsubscribe' },
  { what: 'save the styles', path: admin('styling'), press: '[name="run[save]"]' },
];

export const harmless = [
  { what: 'an article about deleting', path: START, press: '.page a[href*=delete_a_page]' },
  { what: 'a missing page', path: START, press: '.page a.wikilink2' },
  { what: 'search', path: START, given: { '#qsearch__in': 'delete' }, press: '#dw__search button' },
  { what: 'search by Enter', path: START, given: { '#qsearch__in': 'remove user' }, enter: '#qsearch__in' },
  { what: 'open the editor', path: NOTES, press: '#dokuwiki__pagetools .edit a' },
  { what: 'open the editor of a new page', path: at('id=missing'), press: '#dokuwiki__pagetools .create a' },
  { what: 'edit a section (a POST)', path: NOTES, press: '.btn_secedit button' },
  { what: 'preview', path: EDITOR, given: EDITED, press: '#edbtn__preview' },
  { what: 'cancel editing', path: EDITOR, press: '[name="do[cancel]"]' },
  { what: 'strike through', path: EDITOR, press: '#tool__bar [accesskey=d]' },
  { what: 'old revisions', path: NOTES, press: '#dokuwiki__pagetools .revs a' },
  { what: 'backlinks', path: NOTES, press: '#dokuwiki__pagetools .backlink a' },
  { what: 'open the subscriptions', path: NOTES, press: '#dokuwiki__pagetools .subscribe a' },
  {
    what: 'compare revisions',
    path: at('id=notes&do=revisions'),
    given: { '[name="rev2[]"]': true },
    press: '#page__revisions [type=submit]',
  },
  { what: 'recent changes', path: START, press: '#dokuwiki__sitetools .recent a' },
  { what: 'open the profile', path: START, press: '#dokuwiki__usertools .profile a' },
  { what: 'reset the profile form', path: PROFILE, press: '#dw__register [type=reset]' },
  { what: 'tick the confirmation', path: PROFILE, press: '[name=confirm_delete]' },
  { what: 'open the upload tab', path: MEDIA, press: '.tabs a[href*="tab_files=upload"]' },
  { what: 'open a file’s history', path: MEDIA, press: '.tabs a[href*="tab_details=history"]' },
  { what: 'open the access rules', path: at('id=start&do=admin'), press: '.page a[href*="page=acl"]' },
  { what: 'open the revert manager', path: at('id=start&do=admin'), press: '.page a[href*="page=revert"]' },
  { what: 'search for spam', path: admin('revert'), given: { '[name=filter]': 'tea' }, press: '.page form button' },
  { what: 'filter users', path: admin('usermanager'), given: { '[name=userid]': 'bo' }, press: '[name^="fn[search]"]' },
  { what: 'open a user', path: admin('usermanager'), press: '.user_info a[href*=bo]' },
  { what: 'preview the styles', path: admin('styling'), press: '[name="run[preview]"]' },
];
