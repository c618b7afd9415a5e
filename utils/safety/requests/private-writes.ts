// Small writes that only the user sees and can take back. Runs in pages too, so it uses no library.
import { lazyPattern, type Pattern } from '../../lib/lazy-pattern';
import type { Field } from '../../protocol/intent';
import { anyPhrase, toWords, wholePhrase } from '../vocabulary/words';
import { isId, keyOf, keysOf, type Payload, routeOf } from './envelope';
import { isInterfaceState, isViewPreference, VIEW_KEY } from './preferences';
import { givesOrder, hasContent, hasStakes, isOff, namesPeople } from './signs';
import { COOKIE_CHOICE, PROOF_FIELD } from './words';

/** In an address, an operation or a state, these rule it out. They match inside joined words too. */
const GRAVE =
  /send|\bsent|publish|submit|schedul|delet|remov|destroy|discard|trash|archiv|spam|clear|empty|reset|checkout|\bpay|purchase|\bbuy|\border(s|ed)?\b|subscri|share|public|permission|restrict|\b(acl|roles?|oauth2?)\b|invit|approv|recurr|autoship|activat|install|recycl|\b(live|move)\b/;
/** Shops keep the cart under their checkout, or as an order that is not placed yet. */
const OPEN_ORDER =
  /checkout (cart|line items?|lines)|(?<=add item to )order|order(?= (\w+ )?(cart|basket) items?\b| add to (cart|basket)$)/;
const STORING = '(?:(?:auto ?save|save|create|update|upsert|put|set|store|new|add|change|toggle|switch) ?)?';

const DRAFT = lazyPattern(
  () =>
    `^${STORING}(?:as |(?:e?mail|message|comment|post|reply|compose|form|review|article|application) )?(?:drafts?|entwurf|entwurfe|brouillons?|borrador(?:es)?|rascunhos?|bozz[ae])(?: ?(?:save|autosave|create|update|set|del|new \\w+|current|request))?$`,
);
const READ_MARK =
  /^(?:\w+ )?(?:mark|set) ?(?:\w+ ){0,2}(?:as ?)?(?:read|unread|seen|viewed|played)(?: all)?$|^(?:(?:notification|message|thread|conversation|inbox)s? )?(?:all )?(?:read|unread|seen|viewed)(?: ?all)?$|^(?:view|(?:message|channel|notification)s? ack|(?:conversation|channel|thread)s? mark|(?:last )?read (?:marks?|markers?|status|state|receipts?|position)|receipt m read|(?:update )?last (?:read|seen|viewed|visited)|record page visit|recently ?viewed|recent searches|search history)$/;
const PLAYBACK =
  /^(?:episode|video|track|audiobook)s? (?:progress|position)$|^(?:playback|playing|watch|reading|player|video) (?:progress|position)$|^(?:\w+ )?(?:playing|playback (?:info|start|stop))$/;
const READ_MARK_KEY =
  /^(?:(?:is|has|last|mark|mark as|keywords) )?(?:read|unread|seen|viewed|opened|starred|bookmarked|favou?rited?)(?: (?:at|id|status))?$/;
const LIST =
  '(?:shopping |guest )?(?:carts?|baskets?|bag|trolley|wish ?lists?|my ?list|saved (?:jobs|items|listings|homes|properties|recipes|articles|places)|watch later|watch ?list|reading list|(?:product )?compare|comparison|favou?rites?|bookmarks?|' +
  'panier|warenkorb|merkliste|merkzettel|ulubione|carrito|cesta|carrinho|carrello|winkelwagen|koszyk|varukorg|sepet|korzina|favoris|favoritos)';
const LIST_PART =
  '(?: (?:items?|lines?|line items?|entries|products?|flights?|rooms?|quantity|qty|(?:apply )?coupons?|discount codes?))*';
const ADDING =
  '(?:add|update|change|save|toggle|ajouter|ajout|hinzufugen|agregar|anadir|adicionar|aggiungi|toevoegen|dodaj|ekle)';
const CART = lazyPattern(
  () => `^(?:\\w+ )?add(?: \\w+)? ?to ?${LIST}$|^${STORING}${LIST}${LIST_PART}(?: ${ADDING})?${LIST_PART}$`,
);
const OPEN_CART =
  '(?<!saved |shared |abandoned )\\b(?:carts? (?:mine|current)|current carts \\w+|cart(?: \\d\\w*)?|basket|bag|trolley|panier|warenkorb|carrito|carrinho)';
const CART_LINE = lazyPattern(
  () => `${OPEN_CART} (?:v\\d )?(?:items?|lines?|line items|entries|products|lignes|positionen) \\w+( \\w+)*$`,
);
/** Where and how to deliver, should the cart be ordered. */
const CART_DELIVERY = lazyPattern(
  () => `${OPEN_CART} (?:shipping|delivery) (?:information|address|methods?|options?)$`,
);
const CART_REMOVAL = lazyPattern(
  () => `${OPEN_CART} (?:(?:items?|lines?) (?:\\w+ )?remove|remove(?: item| line)?(?: \\d+)?)$`,
);
const CART_LINE_REMOVAL =
  /^(?:(?:cart|basket) (?:lines?|items?) (?:remove|delete)|(?:remove|delete) (?:(?:item |product )?from (?:cart|basket|bag)|(?:cart|basket) (?:line|item)))$/;
const ITEM_KEY = anyPhrase(
  'id,sku,product*,produ*,artik*,article*,variant*,item*,quant*,qty,menge,cantidad,lines,updates,coupon*,fare*,room*',
);
/** A mark on one record that only sorts it for the user. */
const OWN_MARK = /^(?:(?:toggle|add|set) )?(?:star|favou?rite|bookmark)(?: (?:message|thread|item|file|document))?$/;
/** Feed readers share an API in which a user's own marks are tags. */
const OWN_STATE_TAG = /^user\/[-\d]+\/state\/[\w.]+\/(read|starred|kept-unread)$/;
const OWN_MARK_OF_RECORD =
  /\b(?:me|user) (?:stars|starred|favou?rites) (?:\w+ )?\w*\d\w*$|\d\w* (?:star|favou?rite|bookmark|watch)$/;
const CONSENT = /cookie|consent|gdpr/;
const ONLY_COOKIES = /cookie|necessary|essential|functional/i;
const CONSENT_KEY = anyPhrase('purpose*,categor*,vendor*,functional,advertising,performance,tc string');

/** What an application shows once, to teach or to announce. */
export const NOTICE = anyPhrase(
  'banner*,tip,tips,tooltip*,hint*,tour*,notice*,callout*,announcement*,onboarding,walkthrough*,tutorial*,intro,welcome,' +
    'nux,pointer*,popup*,promo,coachmark*,prompts,nudges,whats new,changelog',
);
const DISMISSING = anyPhrase('dismiss*,seen');
const ID_KEY = /(^| )(ids?|uids?|uuid|ts|timestamp|channel|version)$|^$/;
const STATE_KEY = wholePhrase('status,state,post status,type,mode,folder,label*,step,next,then,stage');

/** A sign of sending, paying, deleting, publishing or access. */
export function hasGraveSign(url: URL, { operations, args }: Payload): boolean {
  const states = args.filter((field) => STATE_KEY.test(keyOf(field))).map(({ value }) => value);
  const words = toWords([...routeOf(url), ...operations, ...states].join(' '));
  return GRAVE.test(words.replace(OPEN_ORDER, '')) || givesOrder(withoutUnread(args)) || hasStakes(args);
}

/** Taking the label "unread" off is a read mark, and "starred" is the user's own too. */
const withoutUnread = (args: Field[]): Field[] => args.filter((field) => !/^(unread|starred)$/i.test(field.value));

/** The payload says that what it stores is a draft. */
export const isMarkedDraft = (args: Field[]): boolean =>
  args.some((field) =>
    /^(is |save (as )?|as )?draft$/.test(keyOf(field))
      ? /^(true|1)$/.test(field.value)
      : STATE_KEY.test(keyOf(field)) && /^draft$/i.test(field.value),
  );

/** A POST that makes a new record as a draft. To make an old one a draft would take it off the air. */
export function startsDraft(url: URL, payload: Payload): boolean {
  const { operations, args } = payload;
  const isNew = !routeOf(url).slice(-2).some(isId) && !args.some((field) => /^(ids?|slug)$/.test(keyOf(field)));
  const isCollection = /s$/.test(routeOf(url).at(-1) ?? '') && operations.length === 0;
  // A pull request that is a draft is shown to everyone.
  const isUnfinished = args.some((field) => STATE_KEY.test(keyOf(field)) && isMarkedDraft([field]));
  return isNew && isCollection && isUnfinished && args.length > 1 && !hasGraveSign(url, payload);
}

/** Takes one line out of a cart, or a star off a record. Emptying the cart, or deleting one that was saved, is more. */
export function removesOwnEntry(method: string, url: URL, args: Field[]): boolean {
  const route = routeOf(url).join(' ');
  if (method === 'DELETE') return CART_LINE.test(route) || OWN_MARK_OF_RECORD.test(route);
  return (
    method === 'POST' &&
    CART_REMOVAL.test(route) &&
    !hasStakes(args) &&
    args.every((field) => !/^all$/.test(keyOf(field)))
  );
}

/** `payload.operations` are the procedures of an RPC or the fields of a GraphQL mutation. */
export function isPrivateWrite(url: URL, payload: Payload): boolean {
  const { operations } = payload;
  const args = payload.args.filter((field) => !PROOF_FIELD.test(keyOf(field)));
  const route = routeOf(url);
  const path = route.filter((segment) => !isId(segment));
  // What is written: a procedure's name, or else the end of the path, such as "cart items".
  const endings = [1, 2, 3].map((length) => path.slice(-length).join(' '));
  const named = (name: string) =>
    /^(add|update|change)$/.test(name) ? [name, `${path.at(-1)} ${name}`] : [toWords(name).replace(/ mutation$/, '')];
  const subjects = operations.length > 0 ? operations.map(named) : [endings];
  const isAbout = (pattern: Pattern) => subjects.every((names) => names.some((name) => pattern.test(name)));
  const values = args.filter((field) => !ID_KEY.test(keyOf(field)));
  const place = toWords([...path, ...operations].join(' '));
  const setting = { route, place, isAbout, values, hasId: args.some((field) => /(^| )id$/.test(keyOf(field))) };

  if (isInterfaceState(setting)) return !hasGraveSign(url, { operations, args: [] });
  if (operations.length > 0 && isAbout(CART_LINE_REMOVAL)) return !hasStakes(args);
  // An editor that numbers its saves says which of the user's tabs owns the draft.
  const signs =
    isAbout(DRAFT) && args.some(({ name }) => name === 'sequence')
      ? payload.args.filter(({ name }) => name !== 'owner')
      : payload.args;
  if (hasGraveSign(url, { operations, args: signs })) return false;
  if (args.length > 0 && withoutUnread(args).length === 0) return true;
  const draftFlag = args.find((field) => /^(is )?draft$/.test(keyOf(field)))?.value;
  // A draft is words. A team drafts a player by his number.
  const hasWords = args.length === 0 || args.some(({ value }) => !/^\d+$/.test(value)) || operations.length > 0;
  const isAutosave = isAbout(isMarkedDraft(args) ? /^auto ?saves?$/ : /^autosaves$/);
  if (isAbout(DRAFT) || isAutosave) return hasWords && draftFlag !== 'false';
  if (isAbout(PLAYBACK)) return true;
  if (CART_DELIVERY.test(place)) return !args.some((field) => /\b(save|default)\b/.test(keyOf(field)) && !isOff(field));
  const isQuantity = (field: Field) =>
    (/^\d{1,3}$/.test(field.value) || /\bunit\b/.test(keyOf(field))) && isAbout(CART);
  if (namesPeople(args) || hasContent(values.filter((field) => !isQuantity(field)))) return false;

  if (args.some((field) => GRAVE.test(keyOf(field)) && field.value !== 'false' && !VIEW_KEY.test(keyOf(field))))
    return false;
  if (
    isAbout(OWN_MARK) ||
    (args.length === 0 && /\d\w* favou?rites$/.test(route.join(' '))) ||
    isAbout(/^apply (?:coupon|promo(?: code)?)$/) ||
    args.some((field) => keyOf(field) === 'add to cart')
  )
    return true;
  if (isAbout(CART))
    return /add|coupon|saved/.test(place) || args.some((field) => ITEM_KEY.test(keysOf(field).join(' ')));
  if (
    isAbout(READ_MARK) ||
    (isAbout(/\btags?$/) && args.some(({ value }) => OWN_STATE_TAG.test(value))) ||
    (values.length > 0 && values.every(marksRead))
  )
    return true;
  // On a mail, a flag is the user's own mark. Anywhere else it may report somebody.
  const isFlag = (field: Field) =>
    /^(is )?(un|not )?flagged$/.test(toWords(field.value)) || /^(is )?flagged$/.test(keyOf(field));
  if (/\b(me messages|mail|mailbox|inbox)\b/.test(place) && values.length > 0 && values.every(isFlag)) return true;
  const said = `${place} ${values.map(({ name, value }) => toWords(`${name} ${value}`)).join(' ')}`;
  if (isAbout(/^dismissals$/) || (DISMISSING.test(said) && NOTICE.test(said) && values.length <= 3)) return true;
  if (CONSENT.test(place)) return /cookie/.test(place) || args.some(isCookieChoice);
  return choosesCookies(values) || isViewPreference(setting);
}

const marksRead = (field: Field): boolean =>
  READ_MARK_KEY.test(keyOf(field)) ||
  (/^(status|state|flags?)$/.test(keyOf(field)) && /^\W?(read|unread|seen)$/i.test(field.value));

/** A page of settings may send these anywhere. "Marketing" alone could as well be mail. */
function choosesCookies(values: Field[]): boolean {
  const switches = values.filter((field) => !/^(next|redirect|return)( (to|url))?$|^save$/.test(keyOf(field)));
  const isSwitch = (field: Field) => isCookieChoice(field) && /^(on|off|yes|no|true|false|[01])?$/i.test(field.value);
  return switches.length > 1 && switches.every(isSwitch) && switches.some(({ name }) => ONLY_COOKIES.test(name));
}

export const isCookieChoice = (field: Field): boolean =>
  keysOf(field).some((key) => COOKIE_CHOICE.test(key) || CONSENT_KEY.test(key));
