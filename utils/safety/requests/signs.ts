// What a payload's fields give away about its purpose. Runs in pages too, so it uses no library.
import { lazyPattern } from '../../lib/lazy-pattern';
import type { Field } from '../../protocol/intent';
import { anyPhrase, toWords, wholePhrase } from '../vocabulary/words';
import { keyOf, keysOf } from './envelope';
import {
  CRITERION_FIELD,
  EXTENT_FIELD,
  LOCATING_FIELD,
  NEUTRAL_FIELD,
  POSITION_FIELD,
  READING_FIELD,
  SHAPING_GROUP,
} from './words';

const ORDERS =
  'send,resend,publish,delete,remove,destroy,purge,trash,archive,replace,replacement,overwrite,commit,persist,save,' +
  'subscribe,notify,invite,share,charge,pay,buy,checkout,purchase,book,reserve,confirm,approve,schedule,forward,' +
  'create,rotate,revoke,cancel,place,redeem,auto,autoship,recurring,visible,erase,wipe,drop,unpublish,reassign,assign,' +
  'revert,restore,reissue,impersonate,prune,migrate,rollback,move,activate,regenerate,execute,debit,spend,post to,write,destination table,target table';
/** A key that gives an order, such as `sendUpdates`, and not one that describes, such as `publishDate`. */
const ORDER_KEY = lazyPattern(
  () =>
    `^((and|then|also|should|do|is) )?(${ORDERS.replaceAll(',', '|')})\\b(?! (date|time|year|id|ids|type|status|by|from|complete|correct)$| (off|in|down)\\b)`,
);
const REHEARSAL_KEY = wholePhrase('dry run,dryrun,preview,simulate,validate only,test mode');
const LONGEST_PAGE = 1000;
const OFF = /^(|0|false|no|none|null|off)$/i;

const PEOPLE_KEY = anyPhrase('recipient*,attendee*,invitee*,cc,bcc,assignee*,send to,forward to,mailto');
const STAKES_KEY = anyPhrase(
  'password,passwd,card number,cvv,cvc,iban,payment,payee,one click,role,roles,permission*,visibility,public,' +
    'audience,shared,access,restriction*,acl,owner,admin,scope,scopes,grant,recovery,two factor,mfa',
);
/** What people write for others, and the states that they set. */
const CONTENT_KEY = anyPhrase(
  'email,e mail,phone,mobile,tel,message,msg,comment,body,content,subject,note,notes,reply,answer,description,' +
    'reason,signature,vote,enabled,disabled,active,locked,published,deleted,archived,approved,position,new',
);

export const isOff = ({ value }: Field): boolean => OFF.test(value);
const isCriterion = (field: Field): boolean =>
  keysOf(field)
    .slice(0, -1)
    .some((key) => SHAPING_GROUP.test(key));
/** A `page` that has a name is a form's step, and no page of results. */
const isNamedPage = (field: Field): boolean => keyOf(field) === 'page' && /^[a-z]/i.test(field.value);
/** A `limit` of more than any page holds is a sum of money. */
const isSum = (field: Field): boolean => keyOf(field) === 'limit' && Number(field.value) > LONGEST_PAGE;
const isQueryField = (field: Field): boolean =>
  READING_FIELD.test(keysOf(field)[0] ?? '') && !isNamedPage(field) && !isSum(field);
const stated = (args: Field[]): Field[] => args.filter((field) => !isCriterion(field));

export const isRehearsal = (args: Field[]): boolean =>
  args.some((field) => REHEARSAL_KEY.test(keyOf(field)) && /^(true|1)$/.test(field.value));

/** The payload tells the server to do something besides answering: `{ q, saveSearch: true }`, `{ dryRun: false }`. */
export function givesOrder(args: Field[]): boolean {
  if (isRehearsal(args)) return false;
  return stated(args).some((field) => {
    const key = keyOf(field);
    if (REHEARSAL_KEY.test(key)) return /^(false|0)$/.test(field.value) && key !== 'preview';
    if (key.startsWith('checkout') && /^\d+[-/.]\d/.test(field.value)) return false;
    // An empty replacement erases what is found.
    return ORDER_KEY.test(key) && (!isOff(field) || key.startsWith('replace'));
  });
}

export const namesPeople = (args: Field[]): boolean =>
  stated(args).some(
    (field) =>
      !isOff(field) && keysOf(field).some((key) => PEOPLE_KEY.test(key) || (key === 'to' && field.value.includes('@'))),
  );

/** Money, credentials or who may see something. */
export const hasStakes = (args: Field[]): boolean =>
  stated(args).some(
    (field) => field.value !== '' && !isExtent(field) && keysOf(field).some((key) => STAKES_KEY.test(key)),
  );

/** Such a scope says which rows are meant, and grants nothing. */
const isExtent = (field: Field): boolean =>
  keyOf(field) === 'scope' && /^(page|current|selected|filtered)$/.test(field.value);

export const hasContent = (args: Field[]): boolean =>
  stated(args).some(
    (field) => field.value !== '' && !isKindOfThing(field) && CONTENT_KEY.test(keyOf(field).replace(/^include .*/, '')),
  );

/** As in `subject=table`, which is no mail's. */
const isKindOfThing = ({ name, value }: Field): boolean =>
  name === 'subject' && /^(table|view|schema|database|server)$/.test(value);

/** A sum or a number of things, which a request for a price has, and so does an order. */
export const hasAmount = (args: Field[]): boolean =>
  stated(args).some((field) => /^(amount|price|total|qty|quantity|hours|minutes|card)$/.test(keyOf(field)));

export const onlyLocates = (args: Field[]): boolean =>
  stated(args).every((field) =>
    [LOCATING_FIELD, CRITERION_FIELD, READING_FIELD, NEUTRAL_FIELD].some((key) => key.test(keyOf(field))),
  );

/** Some field is a query, a page or an order to sort by. */
export const hasQuery = (args: Field[]): boolean => args.some((field) => isQueryField(field) || isCriterion(field));

/** Both ends of a period, as a statement or a report is asked for. */
export function hasPeriod(args: Field[]): boolean {
  const keys = args.filter(({ value }) => /^\d+[-/.]\d/.test(value)).map(keyOf);
  return [/^(date )?from( date)?$/, /^(date )?(to|until)( date)?$/].every((end) => keys.some((key) => end.test(key)));
}

/** It asks for one page of a list, whatever its other criteria are called. A command on a list names its records. */
export function isPaged(args: Field[]): boolean {
  const keys = args.filter((field) => !/^\d+[-/.:]\d/.test(field.value) && !isNamedPage(field)).map(keyOf);
  const extents = keys.filter((key) => EXTENT_FIELD.test(key));
  // A booking has a start and a size too.
  const isPair = (position: string, extent: string) =>
    position !== extent && ![position, extent].every((key) => /^(start|first|last|size|length)$/.test(key));
  if (!keys.some((key) => POSITION_FIELD.test(key) && extents.some((extent) => isPair(key, extent)))) return false;
  const isEntry = (field: Field) =>
    /^(ids?|selected|checked|name|title|text|value)$/.test(keyOf(field)) && !isOff(field);
  return !(stated(args).some(isEntry) || hasContent(args) || hasStakes(args) || hasAmount(args));
}

/** A query and what shapes its results, and nothing else. */
export function onlyAsksForResults(args: Field[]): boolean {
  const roots = stated(args).map((field) => keysOf(field)[0] ?? toWords(field.name));
  return args.some(isQueryField) && roots.every((key) => READING_FIELD.test(key) || NEUTRAL_FIELD.test(key));
}
