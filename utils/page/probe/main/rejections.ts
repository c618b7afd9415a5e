// Finds a refusal in an answer's data. It looks through envelopes, and stops at a record: one that was saved may have
// a status or an error of its own.
import { isRecord, parseJson } from '../../../lib/text';
import { refusesInWords } from '../../../safety/vocabulary/outcomes';

type Entries = Map<string, unknown>;

const MAX_DEPTH = 6;
/** A longer message is content, such as a reply in a chat. */
const LONGEST_REFUSAL = 160;
/** Names are compared in lower case, without `_` and `-`. */
const FLAGS =
  /^(is)?(success(ful|o)?|succeeded|ok|saved|succes|sucesso|[eé]xito|erfolg(reich)?|basarili|sukses|sukces)$/;
const STATES =
  /^(status|result|state|type|outcome|stat|ack|estado|resultado|statut|resultat|esito|stato|ergebnis|durum)$/;
const ERRORS =
  /^((has|is|user|validation|field|form|server)?errors?|err|exception|erreurs?|erros?|errore|fehler|hata)$/;
const ERROR_NUMBERS = /^(errcode|errno|errorcode)$/;
const CODES = /^((http)?status(code)?|(result|return|ret)?code|ret|rc)$/;
const WORDS =
  /^(\w*(message|msg)s?\d?|detail|info|reason|remarks?|descri\w+|mensa[gj]e\w*|messaggio|meldung\w*|mesaj|pesan)$/;
const IDS = ['id', 'uuid', 'pk'];
const ENVELOPE =
  /^(d|data|json|body|meta|head|header|payload|props|flash|result|response|returnvalue|components|snapshot|(server)?memo)$/;
/** Each entry answers one operation of a batch, and its id is the operation's. */
const BATCH = /^(actions|responses|results|compositeresponse|return)$/;
const FAILURE = /^(error|err|fail|failed|failure|ko|ng|nok|erro|erreur|errore|fehler|hata|gagal)$/i;
const FAILURE_CODE = /^([45]\d\d(\d\d\d?)?|-\d+)$/;
const SUCCESS = /^(ok|success\w*|true|done|2\d\d\d*|0000?)$/i;
/** React writes `undefined` as text. */
const NO_ERROR = /^(0+|200|n|no|ok|none|null|false|success|no ?error|\$undefined)$/i;

/** Gives the part of `answer` that refuses. What the page `sent` proves nothing when it comes back. */
export function rejectionIn(answer: unknown, sent: string[]): object | undefined {
  const isSaid = (value: unknown): boolean =>
    typeof value === 'object' && value !== null
      ? Object.values(value).some(isSaid)
      : Boolean(value) && !NO_ERROR.test(String(value)) && !(typeof value === 'string' && sent.includes(value));

  const saysNo = (words: unknown) =>
    typeof words === 'string' && words.length <= LONGEST_REFUSAL && isSaid(words) && refusesInWords(words);

  function refuses(entries: Entries): boolean {
    const [states, words] = [under(entries, STATES), under(entries, WORDS)];
    const isFailure = (state: unknown) => typeof state === 'string' && FAILURE.test(state) && isSaid(state);
    const errors = [...under(entries, ERRORS), ...under(entries, ERROR_NUMBERS)];
    if (under(entries, FLAGS).some((flag) => /^(false|0)$/.test(String(flag))) || states.some(isFailure)) return true;
    if (errors.some((each) => isSaid(withoutPartial(each, entries)))) return true;
    if (/(Error|Failure)$/.test(String(entries.get('typename')))) return true;

    // Codes mean what each application likes, so they count only beside words.
    const isFailureCode = (code: unknown) => FAILURE_CODE.test(String(code)) && isSaid(String(code));
    const hasFailed =
      under(entries, CODES).some(isFailureCode) || entries.get('status') === false || entries.get('type') === 'E';
    if (hasFailed) return [...words, entries.get('body')].some(isSaid);
    if (
      under(entries, ERROR_NUMBERS).length > 0 ||
      [...states, ...under(entries, CODES)].some((state) => SUCCESS.test(String(state)))
    )
      return false;
    if (entries.get('code') === 0) return false;
    return words.flat().some(saysNo) || under(entries, /^errormessages?$/).some(isSaid);
  }

  function search(value: unknown, name: string, depth: number): object | undefined {
    const data = typeof value === 'string' && value.startsWith('{') ? parseJson(value) : value;
    if (Array.isArray(data)) return data.map((each) => search(each, name, depth)).find(Boolean);
    if (!isRecord(data) || depth > MAX_DEPTH) return undefined;
    const entries = entriesOf(data);
    if (under(entries, FLAGS).includes(true)) return undefined;
    const isCall = entries.has('jsonrpc') || BATCH.test(name) || name === 'memo';
    if (IDS.some((id) => entries.get(id)) && !isCall)
      return depth === 0 && under(entries, FLAGS).includes(false) ? data : undefined;
    if (refuses(entries)) return data;
    // GraphQL names each payload for its mutation, and XML turned into JSON has one root.
    const isWrapper = entries.size === 1 || (name === 'data' && depth === 1);
    const inner = [...entries].filter(
      ([key, each]) =>
        ENVELOPE.test(key) ||
        BATCH.test(key) ||
        (isWrapper && [each].flat().length === 1 && isRecord([each].flat()[0])),
    );
    const isListOfRecords = (key: string, each: unknown) => key === 'data' && Array.isArray(each);
    return inner
      .map(([key, each]) => (isListOfRecords(key, each) ? undefined : search(each, key, depth + 1)))
      .find(Boolean);
  }

  const isOperation = (each: unknown) =>
    isRecord(each) && ['data', 'errors', 'error', 'jsonrpc', 'success'].some((key) => key in each);
  return search(Array.isArray(answer) ? answer.filter(isOperation) : answer, '', 0);
}

const entriesOf = (data: object): Entries =>
  new Map(Object.entries(data).map(([key, value]) => [key.toLowerCase().replace(/[-_]/g, ''), value]));

const under = (entries: Entries, names: RegExp): unknown[] =>
  [...entries].flatMap(([name, value]) => (names.test(name) ? [value] : []));

/** In GraphQL an error below a mutation's own field leaves the mutation done. */
function withoutPartial(errors: unknown, entries: Entries): unknown {
  const data = entries.get('data');
  if (!Array.isArray(errors) || !isRecord(data)) return errors;
  return errors.filter((each) => !(isRecord(each) && Array.isArray(each.path) && each.path[1] && data[each.path[0]]));
}

/** The first words under one of the usual names. */
export function messageIn(value: unknown, depth = 0): string | undefined {
  const data = typeof value === 'string' && /^[[{]/.test(value) ? (parseJson(value) ?? value) : value;
  if (typeof data === 'string') return data && !NO_ERROR.test(data) ? data : undefined;
  if (typeof data !== 'object' || data === null || depth > MAX_DEPTH) return undefined;
  const entries = entriesOf(data);
  const first = (places: unknown[]) => places.map((place) => messageIn(place, depth + 1)).find(Boolean);
  const named = [WORDS, ERRORS, /^(title|data|body|response|payload)$/].flatMap((names) => under(entries, names));
  return first(named) ?? (depth > 0 ? first(Object.values(data)) : undefined);
}
