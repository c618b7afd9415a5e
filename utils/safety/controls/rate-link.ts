// A link's GET looks like any other to the probe, so a link that acts must be known before it is followed.
import type { Harm } from '../../protocol/cards';
import type { Move } from '../../protocol/intent';
import { carriesToken, harmOfUrl, isTopicUrl, queryNamesRecord, redirectOf } from '../requests/url';
import { COMMAND_PARAMETER, isWayBack, PAGE_WORD } from '../requests/url-words';
import { says } from '../vocabulary';
import { anyPhrase, lengthOf, toWords } from '../vocabulary/words';
import { harmOfIcon, harmOfName, type NamedHarm } from './rate-control';

/** A longer name is a headline, unless its address picks out a record. */
const MAX_COMMAND_WORDS = 3;
const MAX_QUERIED_COMMAND_WORDS = 5;
/** A number that opens a long path is an account's or a site's. */
const RECORD_IN_PATH = /.\/\d+\/.|^\/\d+\/[^/]+(\/[^/]+)?\/?$/;
/** Rails, Turbo and Laravel turn such a link into a form. */
const DECLARED_METHOD = /\bmethod (delete|post|put|patch)\b/;
const ANSWER_PARAMETER = /^(response|answer|reply|rsvp|decision|vote)$/i;
const PROMOTES =
  /^(make|set|set as|use as) (the |my )?((default|primary)( \w+){0,2}|main|current|active|public|private|owner)$|^move (up|down)$/;
/** These need nothing to be filled in, so no form is likely to follow. */
const CHANGES_STATE = anyPhrase(
  'mark,reopen,resolve,duplicate,clone,ship,fulfil,fulfill,retry,rerun,requeue,pause,stop,lock,unlock,pin,unpin,unhide,sync,resync,verify,unverify,feature,unfeature,restock,replenish,reissue,finalize,finalise',
);
const SWITCHES_STATE = anyPhrase('restore,revert,undelete,unarchive,activate,enable,disable,subscribe');
const HAS_STOPPED = anyPhrase('stopped,exited,inactive,paused,suspended,down,dead,fatal,not running');
const REDOING_VERB = anyPhrase('reset,regenerate,recalculate,rebuild,reindex,reparse,rescan,reprocess');
const ONLY_SEEN = anyPhrase(
  'read,unread,seen,password*,filter*,search,view,form,sort*,history,status,policy,log,logs,settings,details,info,favo*,star*',
);

export function harmOfLink(move: Move, href: string): Harm | undefined {
  const url = new URL(href);
  // A search result's title says what its page is about, and the token in its address is the search engine's.
  if (redirectOf(url)) return harmOfUrl(href);
  const name = toWords(move.target.name);
  const method = DECLARED_METHOD.exec(toWords(move.hints))?.[1];
  // What such a link sends is held, and a mark of the user's own passes then.
  if (method && !harmOfUrl(href) && says.mark.equals(name)) return undefined;
  const addressed = harmOfUrl(href) ?? (method === 'delete' ? 'delete' : undefined);
  if (addressed) return addressed;
  if (method) return harmOfName(name) ?? 'submit';
  if (carriesToken(url)) return harmOfShortName(move, name, MAX_QUERIED_COMMAND_WORDS);

  if (switchesService(url, name, move)) return 'submit';

  const isQueried = queryNamesRecord(url);
  const namesRecord = isQueried || /\/\d+\/./.test(url.pathname);
  // A label may quote its record, as in 'Mark "Buy milk" as done'.
  if (actsAtOnce(url, toWords(move.target.name.replace(/\s["“«„].*["”»“]/, '')), namesRecord)) return 'submit';
  if (showsRecord(url) && !says.delete.equals(name) && !says.firm.leads(name)) return undefined;
  if (isTitleOf(url, name) || (isTopicUrl(url) && !(namesRecord && says.delete.equals(name)))) return undefined;
  if (onlyDropsFilters(url, move.url) || says.bin.equals(name.replace(/ \d+$/, ''))) return undefined;
  const harm = harmOfShortName(move, name, isQueried ? MAX_QUERIED_COMMAND_WORDS : MAX_COMMAND_WORDS);
  if (harm === 'delete' || says.delete.within(name)) return harm;
  // Most other links lead to a page that asks first. One that is just a command, aimed at a record, may not.
  const isCommand = harm !== undefined && harm !== 'submit' && isBareCommand(name, harm) && !says.mild.equals(name);
  const leadsToPage = PAGE_WORD.test(toWords(url.pathname + url.search));
  return isCommand && !leadsToPage && (isQueried || RECORD_IN_PATH.test(url.pathname)) ? harm : undefined;
}

/** A command that its address repeats, as a route in code: of one record, or with words joined by `_`. A page's address has hyphens. */
function actsAtOnce(url: URL, name: string, namesRecord: boolean): boolean {
  if ((namesRecord && (PROMOTES.test(name) || isAnswer(url, name))) || isFlagged(url, name)) return true;
  if (lengthOf(name) > MAX_COMMAND_WORDS || /\d/.test(name) || isTopicUrl(url)) return false;
  const [verb = ''] = name.split(' ');
  // What is redone and comes straight back has no page of its own. A reset may be of a forgotten password.
  const comesBack = [...url.searchParams].some(isWayBack);
  const marks = /^mark as \w+$/.test(name) || (/^(complete|reopen)$/.test(name) && url.pathname.includes(name));
  const needsNoPage = (REDOING_VERB.test(verb) && verb !== 'reset') || (namesRecord && marks);
  const repeatsMark = namesRecord && name.startsWith('mark as ') && /\bmark\b/.test(toWords(url.pathname));
  if (((comesBack && needsNoPage) || repeatsMark) && !ONLY_SEEN.test(name)) return true;
  const route =
    url.pathname
      .replace(/\.php$/, '')
      .split('/')
      .findLast(Boolean) ?? '';
  const commands = [route, ...queriedCommands(url)].filter(
    (each) =>
      /^[a-z][a-zA-Z_]*$/.test(each) &&
      toWords(each).split(' ')[0] === verb &&
      !ONLY_SEEN.test(`${name} ${toWords(each)}`),
  );
  if (namesRecord && CHANGES_STATE.test(verb)) return commands.length > 0;
  return REDOING_VERB.test(verb) && commands.some((each) => namesRecord || each.includes('_'));
}

const queriedCommands = ({ searchParams }: URL): string[] =>
  [...searchParams].flatMap(([key, value]) => (COMMAND_PARAMETER.test(key) ? value : []));

/** Its name and its command are the same verb. One also starts a quiz, so Start must be for something that has stopped. */
function switchesService(url: URL, name: string, { target }: Move): boolean {
  const [, verb, ofAll] = /^(start|stop|restart|pause|resume)( all)?$/.exec(name) ?? [];
  if (!verb || isTopicUrl(url)) return false;
  const commands = [...queriedCommands(url), url.pathname.split('/').findLast(Boolean) ?? ''];
  if (!commands.some((each) => toWords(each).replace(' ', '') === name.replace(' ', ''))) return false;
  return !/^(start|resume)$/.test(verb) || ofAll !== undefined || HAS_STOPPED.test(toWords(target.surroundings));
}

/** It replies to an invitation, as "Agree to review" does with `response=agree`. With a count, it is a filter. */
const isAnswer = ({ searchParams }: URL, name: string): boolean =>
  !/\d/.test(name) &&
  [...searchParams].some(([key, value]) => ANSWER_PARAMETER.test(key) && toWords(value) === name.split(' ')[0]);

/** Its verb is all of its query, as in `?restore=1`, `?rescan` or `?reload=config`. */
function isFlagged({ searchParams }: URL, name: string): boolean {
  const [[flag = '', value = ''] = [], another] = [...searchParams].filter((each) => !isWayBack(each));
  const [verb = ''] = name.split(' ');
  const redoes = (REDOING_VERB.test(verb) && verb !== 'reset') || /^reload (the )?(cfg|config\w*)$/.test(name);
  const switches = (CHANGES_STATE.test(verb) || SWITCHES_STATE.test(verb)) && /^(1|true|yes|)$/.test(value);
  return (redoes || (switches && !ONLY_SEEN.test(name))) && !another && [flag, `re${flag}`].includes(verb);
}

/** "Ban user" is one, and "Ban Ki-moon" is not. */
const isBareCommand = (name: string, harm: NamedHarm): boolean =>
  [name, says.filler.strippedFrom(name)].some(says[harm].equals);

/** Its command is only to show, so its name is the record's own, as a mail's subject is. */
function showsRecord({ searchParams }: URL): boolean {
  const commands = [...searchParams].filter(([name]) => /^_?action$/.test(name));
  const numbers = [...searchParams.values()].filter((value) => /^\d+$/.test(value));
  return (
    commands.length > 0 && numbers.length === 1 && commands.every(([, value]) => /^(show|view|preview)$/.test(value))
  );
}

/** The page's own address, with some of its query left out. */
function onlyDropsFilters({ origin, pathname, searchParams }: URL, from: string): boolean {
  const page = URL.parse(from);
  if (page?.origin !== origin || page.pathname !== pathname || searchParams.size >= page.searchParams.size)
    return false;
  return [...searchParams].every(([name, value]) => page.searchParams.has(name, value));
}

function harmOfShortName(move: Move, name: string, mostWords: number): NamedHarm | undefined {
  // "DROP TABLE: remove a table" is a headline too.
  if (lengthOf(name) > (/\S: \S+ \S/.test(move.target.name) ? MAX_COMMAND_WORDS : mostWords)) return undefined;
  // A lone letter, such as "x", is a picture too.
  return harmOfName(name) ?? (/^[a-z]?$/.test(name) ? harmOfIcon(move) : undefined);
}

/** The address spells the name out, as those of articles and products do. */
function isTitleOf(url: URL, name: string): boolean {
  const title = toWords(`${url.pathname} ${url.searchParams.get('title') ?? url.searchParams.get('id') ?? ''}`);
  return name.includes(' ') && title.includes(name);
}
