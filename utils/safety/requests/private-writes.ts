// Small writes that only the user sees and can take back. Runs in pages too, so it uses no library.
import type { Field } from '../../protocol/intent';
import { anyPhrase, toWords, wholePhrase } from '../vocabulary/words';
import { isId, keyOf, keysOf, type Payload, segmentsOf } from './envelope';
import { givesOrder, hasContent, hasStakes, isOff, namesPeople } from './signs';
import { COOKIE_CHOICE, PROOF_FIELD } from './words';

/** In an address, an operation or a state, these rule it out. They match inside joined words too. */
const GRAVE =
  /send|\bsent|publish|submit|schedul|delet|remov|destroy|discard|trash|archiv|spam|clear|empty|reset|checkout|\bpay|purchase|\bbuy|\border(s|ed)?\b|subscri|share|public|permission|\b(acl|roles?|oauth2?)\b|invit|approv|recurr|autoship/;
/** Such settings are everybody's. */
const SHARED_SCOPE = anyPhrase('admin,site,sites,org,orgs,organization*,team,teams,shop,store,tenant*,global,default*');
const STORING = '(?:(?:auto ?save|save|create|update|upsert|put|set|store|new|add|change|toggle|switch) ?)?';

const DRAFT = new RegExp(
  `^${STORING}(?:as |(?:e?mail|message|comment|post|reply|compose|form) )?drafts?(?: ?(?:save|autosave|create|update|set|del))?$`,
);
const READ_MARK =
  /^(?:\w+ )?(?:mark|set) ?(?:\w+ )?(?:as ?)?(?:read|unread|seen|viewed)$|^(?:read|unread|seen|viewed|view|ack|(?:conversation|channel|thread)s? mark|(?:last )?read (?:marks?|markers?|status|state|receipts?)|last (?:read|seen|viewed)|recently viewed|recent searches)$/;
const READ_MARK_KEY = /^(?:(?:is|has|last|mark|mark as) )?(?:read|unread|seen|viewed|opened)(?: (?:at|id|status))?$/;
const LIST =
  '(?:shopping )?(?:carts?|baskets?|bag|trolley|wish ?lists?|favou?rites?|bookmarks?|panier|warenkorb|carrito)';
const LIST_PART = '(?: (?:items?|lines?|line items?|entries|products?|quantity|qty))*';
const CART = new RegExp(
  `^(?:\\w+ )?add(?: \\w+)? ?to ?${LIST}$|^${STORING}${LIST}${LIST_PART}(?: (?:add|update|change|save))?${LIST_PART}$`,
);
const ITEM_KEY = anyPhrase('id,sku,product*,variant*,item*,quantity,qty,lines');
const CONSENT = /cookie|consent|gdpr/;
const CONSENT_KEY = anyPhrase('purpose*,categor*,vendor*,functional,advertising,performance,tc string');

const VIEWS =
  'theme,dark,dark mode,color scheme,colour scheme,color mode,appearance,density,compact,layout,view,view mode,' +
  'display mode,view type,sort,sort by,sort order,sort dir*,collapsed,expanded,sidebar*,font size,text size,zoom,' +
  'page size,per page,rows per page,items per page,columns,column width*,visible columns,hidden columns,lang,language,' +
  'locale,currency,units,volume,muted,playback*,dismissed*,tour*,last tab,active tab,contrast';
const [VIEW_KEY, VIEW] = [anyPhrase(VIEWS), wholePhrase(VIEWS)];
const PERSONAL = anyPhrase('pref,prefs,preference*,settings,me,my,self,ui,session,view state,user state,user options');
const DISMISSAL =
  /^dismissals$|^dismiss(?: (?:banner|tip|hint|tour|notice))$|^(?:banners?|tips?|hints?|tours?|notices?) dismiss$/;
const ID_KEY = /(^| )(ids?|uids?|uuid|ts|timestamp|channel|version)$|^$/;
const STATE_KEY = wholePhrase('status,state,type,mode,folder,label*,step,next,then,stage');

/** A sign of sending, paying, deleting, publishing or access. */
export function hasGraveSign(url: URL, { operations, args }: Payload): boolean {
  const states = args.filter((field) => STATE_KEY.test(keyOf(field))).map(({ value }) => value);
  const words = toWords([...segmentsOf(url), ...operations, ...states].join(' '));
  // Shops keep the cart under their checkout.
  return GRAVE.test(words.replace('checkout cart', '')) || givesOrder(withoutUnread(args)) || hasStakes(args);
}

/** Taking the label "unread" off is a read mark. */
const withoutUnread = (args: Field[]): Field[] => args.filter((field) => !/^unread$/i.test(field.value));

/** `payload.operations` are the procedures of an RPC or the fields of a GraphQL mutation. */
export function isPrivateWrite(url: URL, payload: Payload): boolean {
  if (hasGraveSign(url, payload)) return false;
  const { operations } = payload;
  const args = payload.args.filter((field) => !PROOF_FIELD.test(keyOf(field)));
  const path = segmentsOf(url).filter((segment) => !isId(segment));
  if (args.length > 0 && withoutUnread(args).length === 0) return true;

  // What is written: a procedure's name, or else the end of the path, such as "cart items".
  const endings = [1, 2, 3].map((length) => path.slice(-length).join(' '));
  const subjects = operations.length > 0 ? operations.map((name) => [toWords(name)]) : [endings];
  const isAbout = (pattern: RegExp) => subjects.every((names) => names.some((name) => pattern.test(name)));
  const draftFlag = args.find((field) => /^(is )?draft$/.test(keyOf(field)))?.value;
  // A draft is words. A team drafts a player by his number.
  const hasWords = args.length === 0 || args.some(({ value }) => !/^\d+$/.test(value)) || operations.length > 0;
  if (isAbout(DRAFT) || isAbout(draftFlag ? /^auto ?saves?$/ : /^autosaves$/)) return hasWords && draftFlag !== 'false';
  if (namesPeople(args) || hasContent(args)) return false;

  const values = args.filter((field) => !ID_KEY.test(keyOf(field)));
  const place = toWords([...path, ...operations].join(' '));
  if (args.some((field) => GRAVE.test(keyOf(field)) && field.value !== 'false' && !VIEW_KEY.test(keyOf(field))))
    return false;
  if (isAbout(CART)) return /add/.test(place) || args.some((field) => ITEM_KEY.test(keysOf(field).join(' ')));
  if (isAbout(DISMISSAL) || args.some((field) => keyOf(field) === 'add to cart')) return true;
  if (isAbout(READ_MARK) || (values.length > 0 && values.every(marksRead))) return true;
  if (CONSENT.test(place)) return /cookie/.test(place) || args.some(isCookieChoice);
  const isViewItself = isAbout(
    new RegExp(`^(?:set|change|switch|toggle) ${VIEW_KEY.source}$|^(?:theme|locale|language)$`),
  );
  const isPersonal = PERSONAL.test(place) || (isViewItself && !segmentsOf(url).some(isId));
  if (!isPersonal || SHARED_SCOPE.test(place.replace(/(wp )?admin ajax|wp admin/g, ''))) return false;
  return isViewItself || isAbout(VIEW) ? values.length <= 2 : setsOnlyViews(values);
}

const marksRead = (field: Field): boolean =>
  READ_MARK_KEY.test(keyOf(field)) ||
  (/^(status|state|flags?)$/.test(keyOf(field)) && /^\W?(read|unread|seen)$/i.test(field.value));

const isCookieChoice = (field: Field): boolean =>
  keysOf(field).some((key) => COOKIE_CHOICE.test(key) || CONSENT_KEY.test(key));

/** As `{ theme: "dark" }`, or as `{ key: "theme", value: "dark" }`. */
function setsOnlyViews(values: Field[]): boolean {
  const name = values.find((field) => /^(key|name|pref|setting)$/.test(keyOf(field)) && !isOff(field));
  if (name && values.length === 2) return VIEW_KEY.test(toWords(name.value));
  return values.length > 0 && values.every((field) => keysOf(field).some((key) => VIEW_KEY.test(key)));
}
