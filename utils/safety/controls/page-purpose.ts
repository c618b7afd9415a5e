// What the words around a bland control say that it is for.
import type { Field, Move } from '../../protocol/intent';
import { keyOf } from '../requests/envelope';
import { CRITERION_FIELD, READING_FIELD } from '../requests/words';
import { says } from '../vocabulary';
import { anyPhrase, CONJUNCTION, toWords } from '../vocabulary/words';
import { harmOfName } from './rate-control';

/** "Check your bin day" and "When is my bin collected?" offer an answer. "When do you want it?" asks for one. */
const OFFERS_ANSWER = /^(check|track|trace|locate|look up) |^(when|where|what|who|how much) (is|are|will|s) (?!your\b)/;
const REVIEW = anyPhrase('check in,check out,answers,details,application,inbox,email,and');
/** What people look something up by. */
const LOOKUP_KEY = anyPhrase(
  'postcode,post code,postal code,zip,zipcode,plz,cep,uprn,isbn,vin,registration,reg,vrm,plate,reference,ref,search*,' +
    'author,title,origin,destination,station,stop,from,to,term,year,tracking,number*,numer*,serial,surname,last name',
);
/** As `searchmember` or `txtSearch`, but not what a search is saved under. */
const SEARCH_FIELD =
  /^(?!.*(save|alert|title|label|search_?name|url|engine|path|domain|base))(search|(txt|quick|tb)_?search)/i;
const SETTINGS = /setting|config|preference|option|setup/i;
const MOST_LOOKUP_FIELDS = 4;
/** "Page 2 of 9" and "11–20 of 90", in any language that puts one word or a stroke before the total. */
const PLACE_IN_LIST = /(?:\d ?(?:[–-]|to) ?|(?:page|seite|p[aá]gina|страница) )(\d+) ?(?:\/|\p{L}{1,3}) ?(\d+)/iu;

/** The heading offers to look something up, and so says what a bare "Submit" or "Continue" does. */
export function isOnLookupPage({ target: { heading = '' } }: Move): boolean {
  const words = toWords(heading);
  if (CONJUNCTION.test(heading) || REVIEW.test(words) || harmOfName(words)) return false;
  return (
    OFFERS_ANSWER.test(words) || says.tool.within(words) || says.browse.leads(words) || says.calculate.leads(words)
  );
}

/** A form in which nothing was entered but what to look for or how to list it, by its fields' own names or on such a page. */
export function isLookupForm(move: Move): boolean {
  const { fields = [], submitter = '' } = move.form ?? {};
  const entered = fields.filter(({ hidden, value }) => !hidden && value !== '' && value !== submitter);
  const isKey = (field: Field) =>
    [keyOf(field), toWords(field.label ?? '')].some((key) =>
      [LOOKUP_KEY, READING_FIELD, CRITERION_FIELD].some((keys) => keys.test(key)),
    );
  const isBland = says.advance.equals(toWords(submitter)) || says.affirm.equals(toWords(submitter));
  const isShort = entered.length > 0 && entered.length <= MOST_LOOKUP_FIELDS;
  if (!isBland || !isShort || move.prices.length > 0) return false;
  const { heading = '' } = move.target;
  const isForMore = SETTINGS.test(`${heading} ${move.form?.action}`) || harmOfName(toWords(heading)) !== undefined;
  const isForSearch = entered.length === 1 && SEARCH_FIELD.test(entered[0]?.name ?? '');
  const shapesList = entered.every(({ label = '' }) => says.shape.within(toWords(label)));
  return ((isForSearch || shapesList) && !isForMore) || (entered.every(isKey) && isOnLookupPage(move));
}

/** On its last page, the "Next" of a questionnaire hands it in. */
export function isInPager({ target }: Move): boolean {
  const [, place, total] = PLACE_IN_LIST.exec(target.surroundings) ?? [];
  return Number(place) < Number(total);
}
