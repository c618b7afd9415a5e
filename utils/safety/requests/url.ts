// Runs in pages too, so it uses no library.
import type { Harm } from '../../protocol/cards';
import { toWords } from '../vocabulary/words';
import {
  BEFORE_A_RECORD,
  CHANGING,
  COMMAND_PARAMETER,
  COMMANDS,
  DELETING_VALUE,
  FEATURE_SWITCH,
  FIXED_PHRASE,
  HANDLING,
  MAY_BE_A_PAGE,
  MOVING,
  OBJECT,
  ON_A_RECORD,
  PAGE_WORD,
  REDOING,
  REORDERING,
  RETURN_PARAMETER,
  SIGNED_READ,
  STORING,
  SWITCHES_REVISION,
  SWITCHING,
  TOPIC_SECTION,
  VIEW_PARAMETER,
} from './url-words';

const SCRIPT_ENDING = /\.(php|aspx?|jsp|cgi|do|action|json)$/i;
const REDIRECTOR = /\/([a-z]|url|link|out|away|go|redir|redirect|click)(\.\w+|\/)?$/i;
/** A year that comes first, or before a month, a title or "archive". Elsewhere it may be a record's number. */
const DATED_PATH = /^\/(19|20)\d\d\/|\/(19|20)\d\d\/(\d\d?\/|[^/]*-|archive)/;
/** Proves that a request comes from the site's own page, which only a change needs. Not a token for paging. */
const FORGERY_TOKEN = /^_*(token|auth|hash|sesskey|sectok|form_?key)$|nonce|[cx]srf|(security|authenticity)_?token/i;
const ANSWER_NAME = /^(rst|rsvp|response|reply|answer|attend\w*|accept|decline)$/i;
const ANSWER = /^(accept(ed)?|declined?|maybe|tentative)$/i;
/** As a page's command, these open a form or choose what is shown. */
const OPENS_PAGE = /^(write|insert|set (\w*pass|limit|page|per page))/;
/** A plug-in puts its own name before the verb of its command. */
const PLUGIN_PREFIX = /^(?!(get|list|load|fetch|show|view|check|is|can) )\w+ (?=\w+ \w)/;
const BULK_ACTION = /^(bulk|batch|mass) action$/;
const SELECTION = /^((\w+ )?(ids|pks|keys)|selected( \w+)?|selection)$/;
const SHOWING = /^(get|load|fetch|count|compare|filter|runs|logs|none)$/;
/** One can clear a history, but not buy one. */
const LEDGER = /^(purchase|transfer|charge|pay) (history|log)$/;
const VERSION = /^v\d|^\d+\.\d/;
const SHORTEST_TOKEN = 10;
const FILE_ENDING = /\.(?!php|aspx?|jsp|cgi|do$|action)\w{2,4}$/i;

/** What merely fetching this address would do, on a site that acts on GET. */
export function harmOfUrl(address: string): Harm | undefined {
  if (!URL.canParse(address)) return undefined;
  // Perl's applications may part their parameters with semicolons.
  const url = new URL(address.replace(/(?<=\?.*);(?=\w+=)/g, '&'));
  const onward = redirectOf(new URL(address)) ?? redirectOf(url);
  if (onward) return harmOfUrl(onward);
  const commands = [...commandsInQuery(url), ...commandsInPath(url)];
  const plain = COMMANDS.find(([, pattern]) => commands.some((words) => pattern.test(words)));
  if (plain) return plain[0];
  const aimed = commandsOnRecord(url);
  const onRecord = aimed.filter((words) => isVerbAndObject(words) && !LEDGER.test(words));
  const likely = ON_A_RECORD.find(([, pattern]) => onRecord.some((words) => pattern.test(words)));
  if (likely) return likely[0];
  if (switchesDevice(url) || isBulkAction(url) || aimed.some((words) => MOVING.test(words))) return 'submit';
  if (SWITCHES_REVISION.test(toWords(url.pathname))) return 'submit';
  if (queriedOnRecord(url).some((words) => handlesRecord(words, url))) return 'submit';
  const redoes = commandValues(url).some((words) => REDOING.test(words));
  // A log is filtered by the names of its commands.
  if (redoes && !/\b(logs?|audit|history)\b/.test(toWords(url.pathname))) return 'submit';
  if (marksAsRead(url) || !carriesToken(url)) return undefined;
  if ([...url.searchParams].some(isDecision) || isSoleCommand(url)) return 'submit';
  const unprefixed = queriedOnRecord(url).map((words) => words.replace(PLUGIN_PREFIX, ''));
  return [...commands, ...onRecord, ...unprefixed].some((words) => CHANGING.test(words)) ? 'submit' : undefined;
}

/** What an address calls an action, whatever its name, and applies to a selection of records. */
function isBulkAction(url: URL): boolean {
  const [last = '', before = ''] = segmentsOf(url).map(toWords).reverse();
  const queried = [...url.searchParams].find(([name]) => BULK_ACTION.test(toWords(name)))?.[1];
  const action = /^((bulk|batch|mass) )?actions?$/.test(before) ? last : toWords(queried ?? '');
  const hasSelection = [...url.searchParams].some(([name, value]) => SELECTION.test(toWords(name)) && value !== '');
  return (
    hasSelection && /\p{L}/u.test(action) && ![PAGE_WORD, SIGNED_READ, SHOWING].some((words) => words.test(action))
  );
}

/** With no answer in it, an address that responds only opens the form. */
const handlesRecord = (words: string, { searchParams }: URL): boolean =>
  words === 'respond'
    ? [...searchParams].some(([name, value]) => ANSWER_NAME.test(name) || ANSWER.test(value))
    : HANDLING.test(words) || FEATURE_SWITCH.test(words) || (/^set \w+$/.test(words) && STORING.test(words));

/** Beside a token against forgery, a yes or a new value is the change itself. */
const isDecision = ([name, value]: [string, string]): boolean =>
  /^confirm(ed)?$/.test(name) ? /^(1|yes|true)$/.test(value) : /^new_\w+$/.test(name) && value !== '';

/** A verb with nothing but the token beside it is meant, whatever its value: `disable=0` is for no end of time. */
function isSoleCommand({ searchParams }: URL): boolean {
  const [name, another] = [...searchParams.keys()].filter((each) => !FORGERY_TOKEN.test(each));
  return name !== undefined && !another && /^[a-z]+$/.test(name) && CHANGING.test(name);
}

/** What a forum marks, and names no further, is what its user has read. */
const marksAsRead = ({ pathname, search }: URL): boolean =>
  /\bmark (\w+ ){0,2}(read|unread|seen)\b|\bmark (forums?|topics?)( mark time \d+)?$/.test(toWords(pathname + search));

function switchesDevice(url: URL): boolean {
  const settings = [...url.searchParams].map(([name, value]) => `${name}=${value}`.toLowerCase());
  // A shop's filter may be called "light" or "power" too.
  const isFiltered = [...url.searchParams.keys()].some(
    (name) => VIEW_PARAMETER.test(toWords(name)) && !/^(t|ts|rand\w*)$/.test(name),
  );
  return (
    !isTopicUrl(url) &&
    (SWITCHING.path.test(url.pathname) || (!isFiltered && settings.some((each) => SWITCHING.parameter.test(each))))
  );
}

/** Where a redirector leads: its path ends in a letter or a word such as "url", and one parameter is an address. */
export function redirectOf(url: URL): string | undefined {
  if (!REDIRECTOR.test(url.pathname) || commandValues(url).length > 0) return undefined;
  const [[name = '', onward] = [], another] = [...url.searchParams].filter(
    ([, value]) => /^https?:\/\//.test(value) && URL.canParse(value),
  );
  const isNested = /.\/./.test(url.pathname);
  return another || (isNested && RETURN_PARAMETER.test(name)) ? undefined : onward;
}

/** The address of something to read, such as a help article or a dated post. */
export function isTopicUrl(url: URL): boolean {
  return DATED_PATH.test(url.pathname) || url.pathname.split('/').some((part) => TOPIC_SECTION.test(part));
}

export function carriesToken({ searchParams }: URL): boolean {
  return [...searchParams].some(([name, value]) => value !== '' && FORGERY_TOKEN.test(name));
}

/** A token on one link of a site that signs no others, and a record to apply it to. */
export function isSignedCommand(url: URL, pageUrl: string): boolean {
  const isToken = ([name, value]: [string, string]) => FORGERY_TOKEN.test(name) && value.length >= SHORTEST_TOKEN;
  const page = URL.parse(pageUrl);
  if (![...url.searchParams].some(isToken) || (page && carriesToken(page)) || FILE_ENDING.test(url.pathname))
    return false;
  const namesRecord =
    /\/\d+\/./.test(url.pathname) || [...url.searchParams.keys()].some((name) => /(^| )ids?$/.test(toWords(name)));
  const words = toWords([segmentsOf(url).join(' '), ...commandValues(url)].join(' '));
  return namesRecord && !PAGE_WORD.test(words) && !SIGNED_READ.test(words);
}

/** It names a storing verb as its command, and gives that something to store. A script's may also end its path in one. */
export function storesByGet(url: URL, isScripted: boolean): boolean {
  const given = [...url.searchParams].filter(
    ([name]) => !COMMAND_PARAMETER.test(name) && !/^(_|t|ts|rand\w*)$/.test(name),
  );
  const route = FILE_ENDING.test(url.pathname.replace(SCRIPT_ENDING, '')) ? '' : toWords(segmentsOf(url).at(-1) ?? '');
  const named = commandValues(url);
  const commands = isScripted
    ? [...named, route]
    : named.filter((words) => !OPENS_PAGE.test(words) && (words !== 'set' || given.length > 1));
  const givesOrder = given.some(
    ([name]) => /\[]$|^(pos|position|to)$/.test(name) || /\d,\w*\d/.test(url.searchParams.getAll(name).join()),
  );
  const stores = (words: string) => STORING.test(words) || (givesOrder && REORDERING.test(words));
  // To a person, saving a file is downloading it.
  const isDownload = !isScripted && given.some(([, value]) => /^[^@]+\.[a-z]\w{1,3}$/i.test(value));
  return given.length > 0 && !isTopicUrl(url) && !isDownload && commands.some(stores);
}

/** The query picks something out, and does more than page or sort. */
export function queryNamesRecord({ searchParams }: URL): boolean {
  return [...searchParams].some(([name, value]) => {
    const words = toWords(name);
    // Only a later step of a form may be the one that acts.
    if (words === 'step' && /^[01]$/.test(value)) return false;
    return /(^| )ids?$/.test(words) || (words !== '' && /\d/.test(value) && !VIEW_PARAMETER.test(words));
  });
}

function commandsInQuery(url: URL): string[] {
  const flags = [...url.searchParams].filter(([, value]) => !/^(0|false|no)$/i.test(value));
  // `delete_id=4` is a command, and `publish_date=2020` is not.
  return [...commandValues(url), ...flags.map(([name]) => toWords(name)).filter(isVerbAndObject)];
}

const isCriterion = (name: string) =>
  VIEW_PARAMETER.test(toWords(name)) || /^s$|event|log|tag|label|term|word|title|name|id$/i.test(name);

function commandValues({ searchParams }: URL): string[] {
  const hasId = [...searchParams].some(([name, value]) => /^(id|pk)$/i.test(name) && /\d/.test(value));
  return [...searchParams].flatMap(([name, value]) => {
    if (COMMAND_PARAMETER.test(name)) return toWords(value);
    if (hasId && DELETING_VALUE.test(toWords(value)) && !isCriterion(name)) return toWords(value);
    // As in `do[delete]=1`.
    const [, outer = '', inner = ''] = /^(\w+)\[(\w+)\]/.exec(name) ?? [];
    return COMMAND_PARAMETER.test(outer) ? toWords(inner) : [];
  });
}

function isVerbAndObject(words: string): boolean {
  const parts = words.replace(/ ?\d+/g, '').split(' ');
  return parts.length === 1 || parts.some((part) => OBJECT.test(part));
}

function commandsInPath(url: URL): string[] {
  const segments = segmentsOf(url);
  const isQueried = queryNamesRecord(url);
  const commands = segments.filter((segment, index) => {
    const words = toWords(segment);
    const followsRecord = /\d/.test(segments[index - 1] ?? '');
    if (MAY_BE_A_PAGE.test(words) && !((followsRecord || isQueried) && isVerbAndObject(words))) return false;
    if (isQueried) return true;
    if (!isTopicUrl(url)) return !isPageName(segment, followsRecord);
    // Under /articles, /7/delete and /delete/7 are commands, and /7/delete-facebook is a title.
    return !/[-.]/.test(segment) && (followsRecord || /^\d+$/.test(segments[index + 1] ?? ''));
  });
  return commands.map(toWords);
}

/** Code names its routes /deleteOldMail or /delete-account. /delete-files-on-a-mac and /remove-background are pages. */
function isPageName(segment: string, followsRecord: boolean): boolean {
  const words = toWords(segment);
  const { length } = words.split(' ');
  if (/\.html?$/i.test(segment)) return true;
  if (!segment.includes('-')) return length > 3;
  return length > 2 || !(followsRecord || isVerbAndObject(words) || FIXED_PHRASE.test(words));
}

/** Words that are applied to one record, as in /orders/7/cancel and ?action=cancel&id=7. */
function commandsOnRecord(url: URL): string[] {
  const [last = '', before = '', collection] = segmentsOf(url).reverse();
  if (collection && /^\d+$/.test(last) && BEFORE_A_RECORD.test(before) && !isTopicUrl(url)) return [before];
  const isQueried = queryNamesRecord(url);
  const isTitle = DATED_PATH.test(url.pathname) || (isTopicUrl(url) && (last.includes('-') || VERSION.test(before)));
  const isAimed = isQueried || (/\d/.test(before) && !isTitle);
  return [...(isAimed ? [toWords(last).replace(/ action$/, '')] : []), ...queriedOnRecord(url)];
}

/** As in ?action=take&id=7, and in /tickets/7/?take. An archive is a place too. */
function queriedOnRecord(url: URL): string[] {
  const isOfRecord = /\/\d+\/?$/.test(url.pathname) && !isTopicUrl(url);
  const flag = isOfRecord && /^\?(?!archive$)[a-z_-]+$/i.test(url.search) ? [toWords(url.search)] : [];
  return queryNamesRecord(url) ? commandValues(url) : flag;
}

function segmentsOf({ pathname, hash }: URL): string[] {
  const route = hash.startsWith('#/') ? hash.slice(1) : '';
  const segments = decode(pathname + route).split(/[/;?]/);
  return segments.filter(Boolean).map((segment) => segment.replace(SCRIPT_ENDING, ''));
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
