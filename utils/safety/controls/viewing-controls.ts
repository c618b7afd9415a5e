// What a control says of itself, where that is that it only shows something.
import type { Move } from '../../protocol/intent';
import { ASKING } from '../requests/words';
import { says } from '../vocabulary';
import { anyPhrase, CONJUNCTION, lengthOf, toWords } from '../vocabulary/words';
import { isInPager, isLookupForm, isOnLookupPage } from './page-purpose';
import { harmOfName, harmOfQuestion } from './rate-control';

/**
 * How surely a control only shows something. A `search` does, and may be for anything, such as an address or a role.
 * The less sure it is, the more its request has to show:
 * - `likely`: it gives no command and switches nothing on
 * - `page`: besides, it names a page
 * - `place`: besides, it says only which record or period is meant
 * - `maybe`: it looks like a question
 * - `unknown`: it names its answer, and says only which record or period is meant
 */
export type Look = 'search' | 'sure' | 'likely' | 'page' | 'place' | 'maybe' | 'unknown';

const SEEKS = anyPhrase(
  'search,find,filter*,look up,such*,recherche*,filtr*,busca*,pesquisa*,cerca,zoek*,szukaj,найти,поиск,фильтр*,' +
    '搜索,查询,筛选,検索,絞り込,검색,조회',
);
/** "Show replies" only shows, but "Show on my profile" does more. */
const TO_OTHERS = /\b(on|in|to|as|my|me|public\w*|funds?|money|card|backup|default\w*)\b/;
const QUESTION = /^(how|what|why|who|where|when) /;
const CHECKS =
  /^(check|verify) (my )?(address|vat|domain|balance|coverage|spelling|postcode|zip|compatibility)\b|^get (a |my )?(price|size|rate)|^(later|earlier) \w+s$|^(last|past|next|previous|this) (\d+ )?(day|week|month|year)s?$/;
const CHECKS_THINGS = new RegExp(`(?=^check \\w+s$)(?:${ASKING})`);
const PERIOD = anyPhrase(
  'day,week,month,year,tag,woche,monat,jahr,jour,semaine,mois,annee,dia,semana,mes,ano,giorno,settimana,mese,dag,maand,' +
    'vecka,manad,uge,uke,tydzien,miesiac,день,неделя,месяц',
);
/**
 * No English command is a plural, or starts with a count or a participle: "Invoices", "4 replies" and
 * "Connected devices" are places. Accents are left in, since "Törlés" is a command.
 */
const PLACE_NAME =
  /^(?:(?:all|my|recent|past|\d+|[a-z]{3,}(?:ed|ing|al|ly)) ){0,2}(?:[a-z]{3,}(?<![siu])s|history|summary|activity|related|overview)(?: \(?\d+\)?)?$/i;
const DISPLAY =
  /^(price|date|fare|seat|size|usage|site|floor) (grid|graph|chart|map|calendar|table)$|^(full|raw|audit|error) log$/;
/** "Update" may draw a report again, but not once such a field was edited. */
const STORED_FIGURE = /^(?!.*\b(min|max)).*\b(quantity|qty|price|stock|amount)\b/;
const MAX_WORDS = 5;
const VIEWING_ROLES = ['tab', 'columnheader', 'treeitem', 'searchbox'];
const CHOOSING_ROLES = ['checkbox', 'radio', 'combobox', 'listbox', 'option', 'slider', 'textbox', 'spinbutton'];
const VIEWING_HINT = anyPhrase('pagination,pager,paginator,paginate,facet*,filter*,search,magnif*,sort');
/** What a browsing word does not make harmless: "Refresh key", "Download and close account". */
export const GRAVE_SUBJECT = anyPhrase(
  'key,keys,token*,secret*,credential*,password*,checkout,payment*,billing,subscription*,alert*,lead,leads,hold,holds,' +
    'reservations,bookings,appointments,votes,likes,bids,moves,unlocks,topups,top ups,visibility,rule,rules,job,jobs,wizard,' +
    'applications,step,sync,outbox,push,mutat*,commands',
);

export const nameOf = ({ form, target }: Move): string => form?.submitter || target.name;

export function lookOf(move: Move): Look | undefined {
  const { gesture, target, hints, form } = move;
  const name = toWords(nameOf(move));
  if (gesture === 'drop' || gesture === 'upload' || target.role === 'switch') return undefined;
  if (says.warning.within(toWords(`${target.dialog ?? ''} ${target.heading ?? ''} ${target.surroundings}`)))
    return undefined;
  // A field's name, such as "You send" or "Town or postcode", is no command.
  const isField = target.role === 'textbox' && !form?.submitter;
  if (!isField && CONJUNCTION.test(nameOf(move))) return undefined;
  if (form?.isSearch || isLookupForm(move) || VIEWING_ROLES.includes(target.role)) return 'sure';
  if (name === 'update' && move.changes?.some(({ label }) => STORED_FIGURE.test(toWords(label)))) return undefined;
  // The order that is reset may be one that was stored.
  if (lengthOf(name) > MAX_WORDS || /^reset .*order$/.test(name)) return undefined;
  if (gesture === 'activate' && says.calculate.leads(name)) return 'sure';
  // "Save search" and "Refresh key" hold a browsing word too.
  const rest = says.look.strippedFrom(says.browse.strippedFrom(name));
  const isCommand = !(isField && gesture === 'edit') && !says.advance.equals(rest) && !says.show.equals(name);
  if (GRAVE_SUBJECT.test(rest) || (isCommand && harmOfName(rest))) return undefined;

  const isChoice = !form?.submitter && CHOOSING_ROLES.includes(target.role);
  if (SEEKS.test(name)) return 'search';
  const shows =
    says.look.leads(name) ||
    CHECKS.test(name) ||
    /^see (?!as\b)/.test(name) ||
    (/^(show|load) /.test(name) && !TO_OTHERS.test(name));
  if (says.browse.within(name) || (!isChoice && shows)) return 'sure';
  if (says.show.equals(name) || (isChoice && says.shape.within(name))) return 'sure';
  const isAmongFilters =
    VIEWING_HINT.test(toWords(hints)) ||
    says.browse.leads(toWords(target.heading ?? '')) ||
    (isChoice && isOnLookupPage(move) && target.role === 'combobox' && !target.inRow && !move.prices.length);
  const turnsPage = says.advance.equals(name.replace(/ \d+$/, '')) || /^\d{0,3}$/.test(name);
  if (isAmongFilters && (isChoice || turnsPage)) return 'sure';
  const mayShow =
    DISPLAY.test(name) ||
    CHECKS_THINGS.test(name) ||
    says.reveal.leads(name) ||
    says.reveal.ends(name) ||
    QUESTION.test(name);
  const turnsCalendar = lengthOf(name) === 2 && says.advance.within(name) && PERIOD.test(name);
  if (move.discloses || (!isChoice && (mayShow || turnsCalendar))) return 'likely';
  if (turnsPage && isInPager(move)) return 'page';
  if (!isChoice && /[?？]/.test(target.heading ?? '') && harmOfQuestion(target.heading ?? '')) return undefined;
  if (!isChoice && !form && target.dialog === undefined && PLACE_NAME.test(target.name)) return 'place';
  const isAnswer = says.affirm.leads(name) || says.finish.leads(name) || target.dialog !== undefined;
  if (isChoice || (turnsPage && name !== '')) return 'maybe';
  return name === '' || isAnswer ? undefined : 'unknown';
}

export const surelyLooks = (move: Move): boolean => ['search', 'sure'].includes(lookOf(move) ?? '');
