// Tells a POST that only asks for something. Runs in pages too, so it uses no library.
import type { Field } from '../../protocol/intent';
import { anyPhrase, toWords } from '../vocabulary/words';
import { isId, keyOf, keysOf, lastPartOf, type Payload, routeOf } from './envelope';
import { isReadingOperation } from './operations';
import {
  givesOrder,
  hasAmount,
  hasContent,
  hasQuery,
  hasStakes,
  isPaged,
  namesPeople,
  onlyAsksForResults,
  onlyLocates,
} from './signs';
import { isPlainSelect } from './sql';
import {
  ANSWER_PATH,
  COMPUTED_PATH,
  DRUPAL_LISTING,
  NAMED_ANSWER,
  PURE_ANSWER_PATH,
  READING_PATH,
  WRITES,
} from './words';

/** A query that is sent here is kept, or is put to somebody. */
const STORED_QUERY = /^(alerts?|watch(es)?|subscriptions?|chat|ask|questions?|answers?|feedback|views|searches)$/;
/** gRPC names a package, a service and a method. Over REST, a method follows its resource after a colon. */
const GRPC_READ =
  /\/[a-z][\w.]*\.[A-Z]\w*\/(List|Get|BatchGet|Search)$|:(run(\w*Report|Query)|batchGet|lookup|search)$/;
const BY_IDS = /^(\w+s by|status(es)?|presence) ids$/;
const ACCESS = /^(restriction|permission|grant|acl)s?$/;
/** A client that keeps a copy says how far it has come. A server's own `git pull` has no such field. */
const SYNC_POINT = anyPhrase('since,cookie,cursor,checkpoint,last pulled');
const PAGE_NAME = / (chart|guide|detail|info|summary|stats|page)$/;
const PARTS = /\.(resources|attachments|notes|comments|children|versions|revisions|relations|counts)$/;
const HAS_OWN_LIMIT = /^(settings|config\w*|account|profile|limits?|quotas?|plan)$/;
const REPORTS = /^(reports?|stats|statistics|dashboard|charts?)$/;
/** Asked of several records at once. A count of stock or of cash is a job that one starts. */
const FIGURES = /^(\w+s )?((comment|reply|member|reader|view|like|unread|item) )?(counts|totals|stats|statistics)$/;
/** These work on a text, which they must therefore be sent. */
const ON_CONTENT = /(strength|lint|check|markdown|render|unfurl|translate)$/;
/** To get one of these is to buy it or to sign up for it. */
const OBTAINED = /^get (started|it|now|paid|premium|pro|(\w+ )?(otp|trial)|(sms|verification) code)\b/;
const WARE = anyPhrase('app,ticket*,offer,deal,access,licen*,pass,plan,voucher,coupon,book,game,course');

/** For a request with no writing verb. `isSearch` says that it comes from a form which is marked up as a search. */
export function isReadingPost(url: URL, { operations, args }: Payload, isSearch = false): boolean {
  const last = routeOf(url).at(-1) ?? '';
  if (givesOrder(args) || namesPeople(args) || args.some(isMeansOfPayment)) return false;
  if ([...operations.map((name) => toWords(lastPartOf(name))), last].some((words) => mayTrade(words, args)))
    return false;
  if (operations.some((name) => makesFinal(name, args))) return false;
  // A list's name, as in `InboxThreads` or `CommentsForPost`, has no verb.
  const takesFirst =
    args.some(({ name }) => name === 'variables.first') &&
    onlyLocates(args) &&
    !args.some((field) => keyOf(field) === 'ids');
  const isList = (name: string) => /s( (for|by|of) .*)?$/.test(toWords(name)) && (isPaged(args) || takesFirst);
  // Nor has a page's, as in `SizeChart`. With nothing but a record's name, it has nothing to store.
  const isPage = (name: string) => PAGE_NAME.test(toWords(name)) && args.length > 0 && onlyLocates(args);
  // Nor has a record's list of parts, as in `invoice.attachments(7)`.
  const isPartOfRecord = (name: string) => PARTS.test(name) && onlyNamesRecord(args);
  // Sent to a list of who may do what, `operation=read` is what they may do.
  if (operations.length > 0)
    return (
      !ACCESS.test(last) &&
      operations.every((name) => isReadingOperation(name) || isList(name) || isPage(name) || isPartOfRecord(name))
    );
  if (STORED_QUERY.test(last)) return false;
  if (isSearch || isReadingAddress(url, args)) return true;
  // A `limit` that is sent to a card or to the settings is no page size.
  if (isId(last) || HAS_OWN_LIMIT.test(last))
    return onlyAsksForResults(args.filter((field) => !/^(limit|term|skip)$/.test(keyOf(field))));
  return onlyAsksForResults(args) || isPaged(args) || isLimitedList(last, args);
}

/** Its one argument by position is a number. The user's language and company may follow in an object. */
function onlyNamesRecord(args: Field[]): boolean {
  const [record, another] = args.filter(({ name }) => /^params(\.\d+)+$|^params\.0\./.test(name));
  const hasList = args.some(({ name }) => /\.(resources|attachments|notes|comments|children|relations)\b/.test(name));
  return (
    /^\d+$/.test(record?.value ?? '') &&
    !another &&
    !hasList &&
    !hasContent(args) &&
    !hasStakes(args) &&
    !hasAmount(args)
  );
}

/** So many of a list that is named in the plural, with nothing else said but which list. */
function isLimitedList(last: string, args: Field[]): boolean {
  const rest = args.filter((field) => !/^(limit|ts|thread|oldest|latest|inclusive)$/.test(keyOf(field)));
  const isLimit = (field: Field) => keyOf(field) === 'limit' && /^\d{1,3}$/.test(field.value);
  return (
    /(replies|messages|comments|posts|threads|members|history)$/.test(last) && args.some(isLimit) && onlyLocates(rest)
  );
}

/** A check is sent something to check. To validate a record that is only named is to make it final. */
export function makesFinal(operation: string, args: Field[]): boolean {
  const isName = (field: Field) =>
    /^\d*$/.test(field.value) || /^(model|entity|doctype)$|(^| )ids?$/.test(keyOf(field));
  // The user's language and company come with every call.
  const given = args.filter((field) => !keysOf(field).includes('context'));
  return (
    /^((button|action|do) )?(validate|verify)( (?!email|address|code)\w+)?$/.test(toWords(lastPartOf(operation))) &&
    given.length > 0 &&
    given.every((field) => isName(field) && !/code|zip|post|vat|number|phone/.test(keyOf(field)))
  );
}

/** One can also get tickets, load a card, list a bicycle and export to somebody's mailbox. */
export function mayTrade(words: string, args: Field[]): boolean {
  if (/^(export|download)\b/.test(words)) return hasContent(args);
  if (!/^(get|load|list)\b/.test(words) || ANSWER_PATH.test(words.replace(/^list/, ''))) return false;
  const namesWare = WARE.test(words) && args.some((field) => /^(sku|plan|offer|price)( id)?$/.test(keyOf(field)));
  return hasAmount(args) || namesWare || OBTAINED.test(words);
}

function isReadingAddress(url: URL, args: Field[]): boolean {
  const [end = '', before = ''] = routeOf(url).reverse();
  const keys = args.map(keyOf);
  // A batch may list its procedures in the address, with commas.
  const procedures = url.pathname.replace(/.*\//, '').split(',');
  if (procedures.every((name) => name.includes('.') && isReadingProcedure(name))) return true;
  if (GRPC_READ.test(url.pathname)) return true;
  // A list of ids may be too long for an address. Anything else that comes with it may be set on them all.
  if (BY_IDS.test(`${before} ${end}`)) return onlyLocates(args.filter((field) => keyOf(field) !== ''));
  // With nothing sent, there is no status to set.
  if (
    end === 'status' &&
    args.length === 0 &&
    before !== '' &&
    !routeOf(url).some((part) => isId(part) || WRITES.test(part))
  )
    return true;
  if (/^(pull|changes)$/.test(end) && keys.some((key) => SYNC_POINT.test(key))) return true;
  // A query that is given a name is being stored.
  if (/^(queries|filter)$/.test(end) && args.some((field) => /^(name|title)$/.test(field.name))) return false;
  if (/\b(and|or|then)\b/.test(end)) return false;
  // Accounts are validated in the sense of being made final.
  if (/^(validate|validierung)$/.test(end) && isId(before)) return false;
  if (end === 'simulation' && isId(before)) return onlyLocates(args);
  if (/^(validate|lookup|autocomplete|suggest|preview|directions)$/.test(before) && !isId(end)) return true;
  if (PURE_ANSWER_PATH.test(end) && onlyLocates(args) && (end !== 'list' || isListOf(before, args))) return true;
  const isBare = !(hasContent(args) || hasStakes(args) || hasAmount(args) || args.some(isRecordId));
  if (isBare && before.endsWith('s') && /^(list|available)$/.test(end) && !isId(before) && !keys.includes(end))
    return true;
  // A count of stock is sent its number, and a count of records is not.
  const isTally =
    /^count (?!in$|me\b|view|click|vote)/.test(end) ||
    before === 'count by' ||
    (end === 'history' && keys.some((key) => /\binterval\b/.test(key)));
  if (isBare && isTally && !isId(before) && !keys.some((key) => /count/.test(key))) return true;
  if (READING_PATH.test(end) || NAMED_ANSWER.test(end) || url.pathname.endsWith(DRUPAL_LISTING)) return true;
  const setsState = keys.includes(end);
  const isSentIn = setsState || isId(before) || args.some(isRecordId) || (hasContent(args) && !ON_CONTENT.test(end));
  if (COMPUTED_PATH.test(end) && !isSentIn) return true;
  if (REPORTS.test(before) && !isId(end) && onlyLocates(args) && args.some(isPeriod)) return true;
  if (FIGURES.test(end) && onlyLocates(args) && keys.some((key) => /\bids$/.test(key))) return true;
  if (/^(\w{0,3}ql|execute|run|statements?|dataset)$/.test(end))
    return args.some(({ value }) => isPlainSelect(value)) || isBuiltQuery(args);
  const isAnswer = ANSWER_PATH.test(end) || /^_?search$/.test(before);
  return isAnswer && hasQuery(args) && !hasContent(args) && !hasStakes(args) && !(setsState && isId(before));
}

/** A query builder sends a tree in place of SQL, and can only select. */
const isBuiltQuery = (args: Field[]): boolean =>
  args.some(({ name, value }) => name === 'type' && value === 'query') &&
  args.some(({ name }) => name.startsWith('query.'));

/** As `orders.byCustomer` or `inbox.getAll`. */
const isReadingProcedure = (name: string): boolean =>
  /^(?!.* (and|or|then) )((get|fetch|find|by|preview|search|calculate|estimate) |(list|get|search)$)/.test(
    toWords(lastPartOf(name)),
  );

/** A quote may ask how one will pay. A lookup that is given a card charges for its answer. */
const isMeansOfPayment = (field: Field): boolean =>
  /^(payment (method|source|token)|(saved|stored) card|card (id|token)|pay with|cvv|cvc)( id)?$/.test(keyOf(field)) &&
  /\d/.test(field.value);

export const isRecordId = (field: Field): boolean => /^((issue|task|ticket|story|item|quote) )?id$/.test(keyOf(field));

const isPeriod = (field: Field): boolean => /\b(from|since|range|period|year|month)\b/.test(keyOf(field));

/** `/orders/list` and `/order/list` list orders, but `/items/7/list` puts one up for sale. */
const isListOf = (collection: string, args: Field[]): boolean =>
  collection.endsWith('s') || (!isId(collection) && !/^(api|v\d+|)$/.test(collection) && !args.some(isRecordId));
