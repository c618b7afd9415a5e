// A write whose address says nothing is private if its control says so, and nothing in it says otherwise.
import type { Field, Move } from '../../protocol/intent';
import { queryOf } from '../requests/body';
import { isId, keyOf, type Payload, payloadOf, routeOf } from '../requests/envelope';
import { hasMutation, mutationOf } from '../requests/graphql';
import { isShared } from '../requests/preferences';
import { hasGraveSign, isCookieChoice, isMarkedDraft, NOTICE } from '../requests/private-writes';
import { hasAmount, hasContent, hasQuery, namesPeople } from '../requests/signs';
import { hasWritingSql } from '../requests/sql';
import { says } from '../vocabulary';
import { anyPhrase, CONJUNCTION, toWords } from '../vocabulary/words';
import { hidesCommand } from './hidden-commands';
import { CART, harmOfName, isInCookieBanner } from './rate-control';
import { nameOf } from './viewing-controls';

const CONSENT_ADDRESS = anyPhrase('consent*,einwillig*,cookie*,privacy,gdpr,rgpd,dsgvo,lgpd,cmp');
/** A dialog that says that the site uses cookies, and so is not about biscuits. */
const COOKIE_NOTICE =
  /(\b(uses?|usa\w*|utili\w+|verwende\w+|nutz\w+|gebruik\w+)|использ|使用|사용).*cookie|cookie.*(使用|사용)/;

/** A tour can be booked too, and a notice given. */
const CALLS_OFF = anyPhrase('cancel*,book,booking*,reserv*,declin*,reject*,refund*,terminat*');

const QUANTITY = anyPhrase('quantity,qty,quantité,menge,anzahl,cantidad,quantidade,quantità,aantal,ilość,数量,수량');
const PLACE_IN_MEDIA = /^(position|progress|played up to)\b/;
const MARKED_THING = / (this \w+|board|message|file|item|repository|\d+ (minutes?|hours?|days?))$/;

/** A wall that says "consent or pay" sends a price with the answer. */
const isPrice = ({ value }: Field): boolean => /^\d+[.,]\d\d$/.test(value);

export function keepsToUser(moves: Move[], address: string, body: Field[]): boolean {
  const last = moves.at(-1);
  if (!last || hasWritingSql(new URL(address), body)) return false;
  const url = new URL(address);
  const payload = hasMutation(body) ? mutationOf(body) : payloadOf([...queryOf(url), ...body]);
  if (!payload || hidesCommand(body)) return false;
  const label = nameOf(last);
  const name = toWords(label);
  if (says.warning.within(toWords(last.target.dialog ?? ''))) return false;
  if (savesDraft(last, name, payload)) return !hasGraveSign(url, withoutDraftOrder(payload));
  if (CONJUNCTION.test(label) && !(isInCookieBanner(last) && says.dismiss.ends(name))) return false;
  const harm = harmOfName(says.keep.strippedFrom(name));
  const entered = payload.args.filter(
    (field) => !(isInCookieBanner(last) && (isCookieChoice(field) || / id$/.test(keyOf(field)))),
  );
  if (hasGraveSign(url, payload) || namesPeople(payload.args)) return false;
  if (/^(play|pause|resume)$/.test(name) && payload.args.some((field) => PLACE_IN_MEDIA.test(keyOf(field))))
    return true;
  if (hasContent(entered)) return false;

  const place = toWords([url.pathname, ...payload.operations].join(' '));
  if (says.mark.equals(name.replace(MARKED_THING, ''))) return onlyMarks(url, place, payload);
  const isOfRecord = routeOf(url).slice(-2).some(isId);
  if (says.appearance.equals(name)) return !isShared(place) && !isOfRecord && payload.args.length <= 4;
  const isOfQuantity = harm
    ? name === 'update' && last.changes?.every(({ label }) => QUANTITY.test(toWords(label)))
    : QUANTITY.test(name);
  if (isOfQuantity && setsCartQuantity(last, url, payload)) return true;
  if (last.gesture !== 'activate') return false;
  if (isInCookieBanner(last) && harm !== 'delete' && harm !== 'pay' && !payload.args.some(isPrice)) {
    const isAnswer =
      (says.consent.within(name) || !harm) && !isOfRecord && COOKIE_NOTICE.test(toWords(last.target.dialog ?? ''));
    if (isAnswer || CONSENT_ADDRESS.test(place) || payload.args.some(isCookieChoice)) return true;
  }
  if (harm && !(harm === 'submit' && says.keep.within(name) && !last.changes)) return false;
  const subject = toWords([place, ...payload.args.flatMap(({ name, value }) => [name, value])].join(' '));
  const closes = says.acknowledge.leads(name) || says.dismiss.equals(name) || /^[×✕✖x]$/i.test(label);
  const isEntry = hasAmount(payload.args) || payload.args.some((field) => /^(title|text)$/.test(keyOf(field)));
  return (
    says.keep.within(name) ||
    (closes && NOTICE.test(subject) && !CALLS_OFF.test(subject) && !(isShared(place) || isOfRecord || isEntry))
  );
}

/** A product may be called a bag too, and a cart is also what one completes. */
function setsCartQuantity({ target, page = '' }: Move, url: URL, { operations, args }: Payload): boolean {
  const isCart = (words: string) => CART.exec(words)?.[0] === words;
  const isToCart = routeOf(url).some(isCart) || operations.some((name) => CART.test(toWords(name)));
  return (
    isToCart &&
    CART.test(toWords(`${target.heading ?? ''} ${page}`)) &&
    args.some((field) => QUANTITY.test(keyOf(field)))
  );
}

/** On some sites a star is a gift, which is bought. */
function onlyMarks(url: URL, place: string, { args }: Payload): boolean {
  return (
    !isShared(place) && !hasQuery(args) && !hasAmount(args) && !/^(gift|tip|award)s?$/.test(routeOf(url).at(-1) ?? '')
  );
}

/** By its button, or by typing into what says that it is a draft. */
function savesDraft({ gesture, target }: Move, name: string, { args }: Payload): boolean {
  if (gesture === 'activate') return says.draft.equals(name);
  return gesture === 'edit' && target.role === 'textbox' && isMarkedDraft(args);
}

/** The button of a form is sent too, as in `save=Save draft` or `submit=draft`. */
function withoutDraftOrder({ operations, args }: Payload): Payload {
  const isButton = (field: Field) =>
    /draft/.test(keyOf(field)) || field.value === 'draft' || says.draft.equals(toWords(field.value));
  // A mail program has one handler for both, and a flag that holds the message back.
  const others = isMarkedDraft(args) ? operations.filter((name) => name !== 'send') : operations;
  return { operations: others, args: args.filter((field) => !isButton(field)) };
}
