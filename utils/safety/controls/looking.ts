// A POST that says nothing of itself is judged together with the control that sent it.
import { endpointOf } from '../../lib/addresses';
import type { Field, Move } from '../../protocol/intent';
import { isId, keyOf, type Payload, partsOfRequest } from '../requests/envelope';
import { isReadingOperation, isWriting } from '../requests/operations';
import { isRecordId, makesFinal, mayTrade } from '../requests/reads';
import {
  givesOrder,
  hasAmount,
  hasContent,
  hasPeriod,
  hasQuery,
  hasStakes,
  namesPeople,
  onlyLocates,
} from '../requests/signs';
import { ANSWER_PATH, CRITERION_FIELD, PROOF_FIELD, READING_PATH } from '../requests/words';
import { anyPhrase, CONJUNCTION, toWords } from '../vocabulary/words';
import { hidesCommand } from './hidden-commands';
import { GRAVE_SUBJECT, type Look, lookOf, nameOf } from './viewing-controls';

const KIND_KEY = /^(type|kind|event|mode|task|step)$/;
const CRITERION_KEY = anyPhrase(
  'email,phone,role,owner,assignee,subject,description,active,enabled,archived,visibility',
);
const ENTRY_KEY = /^(title|text|value|done|checked|selected|completed)$/;
const OPENS_NEW = anyPhrase(
  'new,create,add,compose,start,join,accept,invit*,duplicate,copy,checkout,enrol*,claim,reorder,redeem,renew,neu,nouveau,nuevo,novo',
);
const SORTING = /sort|order|\b(by|dir|direction)\b/;
const VOUCHING: Look[] = ['search', 'sure', 'likely'];
const PLACE_KEY = anyPhrase('tab,view,section,page,panel,module,folder,list,entity,resource,table,type,report');
const PAGING = anyPhrase('page,paged,offset,cursor');
const HINTS_AT_READING = anyPhrase('list,view,query,detail,details,info');
const RESULT_OF_RECORD = /^(execute|run|statement|receipt|transcript|log|content|text|raw)$/;
/** What is posted to such an address is stored, though it may look like a query. */
const KEEPS_ENTRIES = /settings|config|account|profile|limit|quota|plan|answer|progress|survey|quiz|exam\b|problem/;
/** "Page" and "table" name an answer, but not after such a verb. */
const ACTS_ON_NOUN =
  /^(print|test|clean|empty|optimi[sz]e|repair|rebuild|(un)?(lock|protect|watch|pin)|start|stop|pause|resume|release|sync|trigger|duplicate|clone) |^check (in|out|off)\b/;
/** A list whose postback fills the next one, as a country's does with its regions. */
const CASCADE = /^(country|provinc(e|ia)|region|county|district|city|campus|make|category|year|month)$/i;
/** These work on a text or a figure, which they must therefore be sent. */
const WORKS_ON_CONTENT = anyPhrase(
  'preview,translate,spelling,rechtschreibung,orthographe,ortograf*,anteprima,podgląd,vorschau,aperçu,vista previa,предпросмотр,预览,預覽,プレビュー,미리 보기',
);

/** Whether these moves, and the unclear POST that followed them, only ask the server to show something. `page` sends it. */
export function asksToSee(moves: Move[], address: string, body: Field[], page?: string): boolean {
  const last = moves.at(-1);
  if (!last) return false;
  const payload = partsOfRequest(address, body);
  const { route, operations, args } = payload;
  const look = lookWith(last, args, page);
  if (!look) return false;
  const label = nameOf(last);
  if (hidesCommand(body) || picksCommand(last, operations) || carriesMore(payload, look, toWords(label))) return false;

  // A React server action is a list of arguments, sent to the page's own address.
  const isServerAction = endpointOf(address) === endpointOf(last.url) && body.every(({ name }) => /^\d/.test(name));
  const [end = '', before = ''] = payload.sharesAddress || isServerAction ? [] : route.toReversed();
  if (GRAVE_SUBJECT.test([end, isId(end) ? before : '', ...operations.map(toWords)].join(' '))) return false;
  const setsProperty = isId(before) && args.some((field) => keyOf(field) === end);
  if ((setsProperty || isOnRecord(end, before, look)) && !hasQuery(args)) return false;
  const isWeak = look === 'unknown' || (look === 'place' && !hasQuery(args));
  if (isWeak && !onlyLocates(args.filter(isNamed))) return false;
  if (looksLikeQuestion(payload, end, before)) return look !== 'unknown' || namesItsAnswer(payload, end);

  // Whatever is sent on a socket is a command, so there the control's word counts for little.
  if (new URL(address).protocol.startsWith('ws')) {
    const isSearchBox = look === 'search' && last.target.role === 'textbox';
    return VOUCHING.includes(look) && isMute(payload) && (operations.length > 0 || isSearchBox);
  }
  if (look === 'search' || look === 'sure' || isGridsPager(last, operations)) return true;
  if (!isMute(payload) || hasAmount(args)) return false;
  if (look === 'page') return args.length > 0 && (args.every(({ value }) => /^\d+$/.test(value)) || namesPage(args));
  if (look === 'place') return !addsOne(label, end) && !args.some((field) => isChoice(field, label));
  return look === 'likely';
}

/** Web Forms makes up the names of a pager's links. A wizard's Next has a name of its own. */
const isGridsPager = ({ target, changes }: Move, operations: string[]): boolean =>
  !changes &&
  target.role === 'link' &&
  /^(next|prev(ious)?)$/.test(toWords(target.name)) &&
  /^ctl\d+$/.test(operations.join());

/** A name that says little is helped by what came of the move: a new order of a column, or a new route. */
function lookWith(move: Move, args: Field[], page: string | undefined): Look | undefined {
  const look = lookOf(move);
  if (look !== 'unknown' && look !== 'place') return look;
  if (move.headsColumn && args.some((field) => SORTING.test(toWords(field.name)))) return 'likely';
  return args.length > 0 && hasLedTo(move, page) ? 'place' : look;
}

/** A one-page application has followed the link, and loads what it is to show. A page for a new record, or for a verb on one, may act. */
function hasLedTo({ gesture, href, url }: Move, page: string | undefined): boolean {
  if (gesture !== 'activate' || href === undefined || href !== page || href === url || /#(?!!?\/)/.test(href))
    return false;
  const route = href.replace(/^\w+:\/\/[^/]*|\?.*/g, '');
  return !OPENS_NEW.test(toWords(route)) && !/\/[^/]*\d[^/]*\/[^/]*[^/s]\/?$/.test(route);
}

/** What is chosen from a list of commands is judged as that command, and not as a filter. */
function picksCommand({ gesture, value = '' }: Move, operations: string[]): boolean {
  const chosen = toWords(value);
  if (gesture !== 'edit' || (!chosen.includes(' ') && namesAnswer(chosen))) return false;
  return operations.some((name) => toWords(name) === chosen && !isReadingOperation(name));
}

/** An order, people, stakes or words to store: more than any looking needs. */
function carriesMore({ operations, args }: Payload, look: Look, label: string): boolean {
  if (operations.some((name) => CONJUNCTION.test(toWords(name)) || makesFinal(name, args))) return true;
  if (givesOrder(args) || mayTrade(label, args)) return true;
  const others = look === 'search' ? args.filter((field) => !CRITERION_KEY.test(keyOf(field))) : args;
  if (namesPeople(others) || hasStakes(others) || (hasContent(others) && !WORKS_ON_CONTENT.test(label))) return true;
  // In a statement for a period, "transfer" is a kind of entry.
  const isStatement = look === 'sure' && hasPeriod(args) && !hasAmount(args);
  return !isStatement && args.some((field) => KIND_KEY.test(keyOf(field)) && isWriting(toWords(field.value)));
}

/** It gives no command, and switches nothing on. An id that a framework made up, as `j_idt23`, is no command. */
const isMute = ({ operations, args }: Payload): boolean =>
  operations.every(
    (name) => /^(click|event|j_id\w+|[a-z]\d[a-z]_\d+)$/.test(name) || HINTS_AT_READING.test(toWords(name)),
  ) && !args.some(({ value }) => value === 'true');

/** A POST to a collection, as to /kudos, adds one more. */
const addsOne = (label: string, end: string): boolean => end.endsWith('s') || /^(thanks|congrats|cheers)$/i.test(label);

/** A POST to a record changes it, and a word after a record's id is most often a verb. */
function isOnRecord(end: string, before: string, look: Look): boolean {
  const isSure = look === 'search' || look === 'sure';
  // A page's name may have a number in it too, as `step3` does.
  if (isId(end)) return !(isSure && /^[a-z]{3,}(?<![a-f]{3})[ \d]/.test(end));
  return isId(before) && !namesAnswer(end) && !end.endsWith('s') && !(isSure && RESULT_OF_RECORD.test(end));
}

export const namesPage = (args: Field[]): boolean =>
  args.some(({ name, value }) => PAGING.test(toWords(name)) || value.toLowerCase() === 'page');

/** A button that is named by a noun may also choose that thing, as "Friends" does for who may see a post. */
function isChoice(field: Field, label: string): boolean {
  const stem = toWords(label).replace(/^\d+ |s$/g, '');
  const isEchoed = toWords(field.value).includes(stem) || toWords(label).startsWith(`${field.value} `);
  return (isEchoed && !PLACE_KEY.test(keyOf(field))) || ENTRY_KEY.test(keyOf(field)) || field.value === 'false';
}

const namesAnswer = (words: string): boolean => ANSWER_PATH.test(words) || READING_PATH.test(words);

/** Not a proof, nor a record's number that is known only by its position. */
const isNamed = (field: Field): boolean =>
  !PROOF_FIELD.test(keyOf(field)) && !(keyOf(field) === '' && /^\d+$/.test(field.value));

const namesItsAnswer = ({ operations }: Payload, end: string): boolean =>
  operations.length > 0 ? operations.every(isReadingOperation) : ANSWER_PATH.test(end) && !/^check /.test(end);

/** `end` and `before` are the last two segments of the address. */
function looksLikeQuestion({ operations, args }: Payload, end: string, before: string): boolean {
  const keys = args.map(keyOf);
  if (keys.some((key) => ENTRY_KEY.test(key)) || mayTrade(end, args)) return false;
  if (
    isId(before) ||
    args.some((field) => (isRecordId(field) && !/^(\d+\.)?id$/.test(field.name)) || keyOf(field) === 'ids')
  )
    return false;
  // To send a price to /prices is to set it.
  const setsIt = (words: string) =>
    /status|data/.test(words) ||
    keys.some((key) => /^(name|percent)$/.test(key) || (key !== '' && words.replace(/s$/, '').endsWith(key)));
  const isAnswer = (words: string) => namesAnswer(words) && !setsIt(words) && !ACTS_ON_NOUN.test(words);
  if (operations.length > 0)
    return operations.every((name) => isReadingOperation(name) || isAnswer(toWords(name)) || CASCADE.test(name));
  if (isId(end) || KEEPS_ENTRIES.test(end)) return false;
  const isNarrowed =
    /s$|^view/.test(end) && !setsIt(end) && keys.length > 0 && keys.every((key) => CRITERION_FIELD.test(key));
  return hasQuery(args) || isNarrowed || (isAnswer(end) && !args.some(({ name }) => name === 'id'));
}
