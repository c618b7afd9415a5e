// Finds a refusal in an answer's data. It looks through envelopes, and stops at a record: one that was saved may have
// a status or an error of its own.
import { isRecord, parseJson } from '../../../lib/text';
import { mentionsDone, refusesInWords, tellsOfFailure } from '../../../safety/vocabulary/outcomes';

type Entries = Map<string, unknown>;
/** Whether a value holds something, beyond "no error" and what was sent. */
type IsSaid = (value: unknown) => boolean;

const MAX_DEPTH = 6;
/** A longer message is content, such as a reply in a chat. */
const LONGEST_REFUSAL = 160;
/** Names are compared in lower case, without `_` and `-`. */
const FLAGS = /^(is)?(success(ful|o)?|succeeded|ok|succes|sucesso|[eé]xito|erfolg(reich)?|basarili|sukses|sukces)$/;
const STATES =
  /^(status|result|state|type|outcome|stat|ack|estado|resultado|statut|resultat|coderetour|esito|stato|ergebnis|durum)$/;
const ERRORS =
  /^((has|is|user|validation|field|form|server)?errors?|err|exception|erreurs?|erros?|errore|fehler|hata)$/;
const ERROR_NUMBERS = /^(errcode|errno|errorcode)$/;
const CODES = /^((http)?status(code)?|(result|return|ret)?code|ret|rc)$/;
const WORDS =
  /^(\w*(message|msg)s?\d?|detail|info|(refusal)?reason|remarks?|descri\w+|mensa[gj]e\w*|messaggio|meldung\w*|mesaj|pesan)$/;
const IDS = ['id', 'uuid', 'pk', '@id', '@odata.context'];
/** A framework's answer may hold the page's whole state, of which only these parts are a verdict. */
const VERDICTS = /^(errors?|flash|notice|toast|memo)$/;
const ENVELOPE =
  /^(d|data|json|body|meta|head|header|payload|props|flash|notice|toast|record|result|response|returnvalue|components|snapshot|(server)?memo)$/;
/** Each entry answers one operation of a batch, and its id is the operation's. */
const BATCH = /^(actions|responses|results|compositeresponse|methodresponses|return)$/;
const FAILURE = /^(error|errored|err|fail|failed|failure|ko|ng|nok|erro|erreur|errore|fehler|hata|gagal)$/i;
const COUNT_OF_FAILURES = /\d ?(failed|[条个]?失[败敗])|失[败敗][:：]? ?\d/i;
const FAILURE_CODE = /^([45]\d\d(\d\d\d?)?|-\d+)$/;
/** Under a bare "code" it could be an employee's number. */
const LETTERED_CODE = /^E(RR)?[-_]?0*[1-9]\d*$/;
const SUCCESS = /^(ok|success\w*|true|done|2\d\d\d*|0000?)$/i;
/** React writes `undefined` as text. */
const NO_ERROR = /^(0+|200|n|no|ok|none|null|false|success|no ?error|\$undefined)$/i;

interface Rejection {
  /** What refuses. */
  part: object;
  /** Something else that was sent with it is not refused. */
  isPartial?: boolean;
}

/** What the page `sent` proves nothing when it comes back. */
export function rejectionIn(answer: unknown, sent: string[]): Rejection | undefined {
  const isSaid: IsSaid = (value) =>
    typeof value === 'object' && value !== null
      ? Object.values(value).some(isSaid)
      : Boolean(value) && !NO_ERROR.test(String(value)) && !(typeof value === 'string' && sent.includes(value));

  function search(value: unknown, name: string, depth: number): Rejection | undefined {
    const data = typeof value === 'string' && value.startsWith('{') ? parseJson(value) : value;
    if (Array.isArray(data)) {
      const parts = data.filter((each) => typeof each !== 'string' || each.startsWith('{'));
      return firstOf(
        parts.map((each) => search(each, name, depth)),
        BATCH.test(name),
      );
    }
    if (!isRecord(data) || depth > MAX_DEPTH) return undefined;
    const isState = name === 'props' || name === 'snapshot';
    const entries = new Map([...entriesOf(data)].filter(([key]) => !isState || VERDICTS.test(key)));
    const flags = under(entries, FLAGS);
    if (flags.includes(true)) return depth === 0 ? refusedPartOf(data, sent) : undefined;
    if (hasTakenState(entries, sent) && !under(entries, ERRORS).some(isSaid)) return undefined;
    const isCall = isRpcAnswer(entries) || BATCH.test(name) || name === 'memo';
    if ((IDS.some((id) => entries.get(id)) || (isRecord(data._links) && !data.error)) && !isCall)
      return depth === 0 && flags.includes(false) ? { part: data } : undefined;
    if (refusesOutright(entries, isSaid) || refusesByMessage(entries, isSaid))
      return { part: data, isPartial: hasDoneMutation(entries) || (data.errors === true && 'items' in data) };
    // GraphQL names each payload for its mutation, and XML turned into JSON has one root.
    const isWrapper = entries.size === 1 || (name === 'data' && depth === 1);
    const inner = [...entries].filter(([key, each]) => isEnvelope(key, each, isWrapper));
    const found = inner.map(([key, each]) => search(each, key, depth + 1));
    const isOfMutations =
      name === 'data' && depth === 1 && inner.every(([, each]) => isRecord(each) && 'userErrors' in each);
    return firstOf(found, isOfMutations);
  }

  const isOperation = (each: unknown) =>
    isRecord(each) &&
    (isRecord(each.result) || ['data', 'errors', 'error', 'jsonrpc', 'success', 'ok'].some((key) => key in each));
  return Array.isArray(answer) ? search(answer.filter(isOperation), 'responses', 0) : search(answer, '', 0);
}

/** In a batch, what is not refused has been done. */
function firstOf(found: (Rejection | undefined)[], isBatch: boolean): Rejection | undefined {
  const first = found.find(Boolean);
  return first && isBatch && found.includes(undefined) ? { ...first, isPartial: true } : first;
}

/** JSON-RPC's first version does not name itself. */
const isRpcAnswer = (entries: Entries): boolean =>
  entries.has('jsonrpc') ||
  (entries.has('error') && [...entries.keys()].every((key) => /^(id|result|error)$/.test(key)));

/** An answer that says "ok" may list what became of each thing that was sent. */
function refusedPartOf(answer: object, sent: string[]): Rejection | undefined {
  const wasSent = (value: unknown) =>
    typeof value === 'string' && sent.some((each) => each.split(/[\s,;]+/).includes(value));
  const isRefused = (entries: Entries) =>
    hasFalseFlag(entries) && under(entries, ERRORS).some(Boolean) && [...entries.values()].some(wasSent);
  const part = Object.values(answer)
    .filter(Array.isArray)
    .flat()
    .find((each) => isRecord(each) && isRefused(entriesOf(each)));
  return part && { part, isPartial: true };
}

/** In GraphQL one request may hold several mutations, each with a field of its own. */
function hasDoneMutation(entries: Entries): boolean {
  const results = entries.get('data');
  const values = isRecord(results) && Array.isArray(entries.get('errors')) ? Object.values(results) : [];
  return values.includes(null) && values.some(isRecord);
}

/** An answer itself, and what may be the job in it. */
export function jobsIn(given: unknown): Record<string, unknown>[] {
  const answer: unknown = Array.isArray(given) && given.length === 1 ? given[0] : given;
  return isRecord(answer) ? [answer, answer.data, answer.job, answer.task, answer.operation].filter(isRecord) : [];
}

/** A job is a record, but its state is that of the write that started it. */
export function failureOfJob(answer: unknown): { message?: string } | undefined {
  const hasFailed = (entries: Entries) =>
    (entries.get('done') === true && isRecord(entries.get('error'))) ||
    under(entries, STATES).some((state) => FAILURE.test(String(state))) ||
    hasFalseFlag(entries);
  const failed = jobsIn(answer).find((job) => hasFailed(entriesOf(job)));
  return failed && { message: messageIn(failed.output ?? failed) };
}

function isEnvelope(name: string, value: unknown, isWrapped: boolean): boolean {
  if (name === 'data' && Array.isArray(value)) return false;
  const [first, ...others] = [value].flat();
  return ENVELOPE.test(name) || BATCH.test(name) || (isWrapped && isRecord(first) && others.length === 0);
}

/** A record that answers with the status that it was sent, such as "resolved", may itself be about an error. */
function hasTakenState(entries: Entries, sent: string[]): boolean {
  const status = String(entries.get('status'));
  const hasOwnVerdict = hasFalseFlag(entries) || entries.has('code') || entries.has('message');
  return /^[a-z]+ed$/.test(status) && sent.includes(status) && entries.has('type') && !hasOwnVerdict;
}

const hasFalseFlag = (entries: Entries): boolean =>
  under(entries, FLAGS).some((flag) => /^(false|0)$/.test(String(flag)));

function refusesOutright(entries: Entries, isSaid: IsSaid): boolean {
  return (
    hasFalseFlag(entries) ||
    under(entries, STATES).some((state) => typeof state === 'string' && FAILURE.test(state) && isSaid(state)) ||
    [ERRORS, ERROR_NUMBERS].some((names) =>
      under(entries, names).some((each) => isSaid(withoutPartial(each, entries))),
    ) ||
    under(entries, /^not(created|updated|destroyed)$/).some((each) => isRecord(each) && isSaid(each)) ||
    /^(refused|declined)$/i.test(String(entries.get('resultcode'))) ||
    /(Error|Failure)$/.test(String(entries.get('typename')))
  );
}

/** Codes mean what each application likes, so they count only beside a message. With no code, its words decide. */
function refusesByMessage(entries: Entries, isSaid: IsSaid): boolean {
  const codes = [...under(entries, STATES), ...under(entries, CODES)].map(String);
  // Where "success" would stand, there may be the reason against it.
  const verdicts = under(entries, /^result$/).filter((each) => typeof each === 'string' && each.includes(' '));
  const messages = [...under(entries, WORDS).flat(), ...verdicts].filter(isSaid);
  const hasFailed =
    entries.get('status') === false ||
    entries.get('type') === 'E' ||
    under(entries, /^(result|return|ret|status)code$/).some((code) => LETTERED_CODE.test(String(code))) ||
    under(entries, CODES).some((code) => FAILURE_CODE.test(String(code)) && isSaid(String(code)));
  if (hasFailed) return messages.length > 0 || isSaid(entries.get('body'));
  // Code 0 is success to most applications, and failure to some.
  const tellsFailure = (words: unknown) =>
    typeof words === 'string' && tellsOfFailure(words) && !mentionsDone(words) && !COUNT_OF_FAILURES.test(words);
  const hasSucceeded =
    (entries.get('code') === 0 && (isSaid(entries.get('data')) || !messages.some(tellsFailure))) ||
    under(entries, ERROR_NUMBERS).length > 0 ||
    codes.some((code) => SUCCESS.test(code));
  const saysNo = (words: unknown) =>
    typeof words === 'string' && words.length <= LONGEST_REFUSAL && refusesInWords(words);
  const isDenial = verdicts.some((verdict) =>
    /^[\w ]{1,60} (is|are) not (absolute|writable|supported|recogni[sz]ed|empty|unique)$/.test(String(verdict)),
  );
  return !hasSucceeded && (isDenial || messages.some(saysNo) || under(entries, /^errormessages?$/).some(isSaid));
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
  if (typeof data === 'string') return data && !NO_ERROR.test(data) ? withoutMarkup(data) : undefined;
  if (typeof data !== 'object' || data === null || depth > MAX_DEPTH) return undefined;
  const entries = entriesOf(data);
  const first = (places: unknown[]) => places.map((place) => messageIn(place, depth + 1)).find(Boolean);
  const named = [WORDS, ERRORS, /^(title|data|body|response|payload|result|notice|not\w+ed)$/].flatMap((names) =>
    under(entries, names),
  );
  // "Validation error" says less than the errors beside it.
  const reason = /^validation \w+\.?$/i.test(first(named) ?? '') ? first(under(entries, ERRORS)) : undefined;
  return reason ?? first(named) ?? (depth > 0 ? first(Object.values(data)) : undefined);
}

/** A message may come ready for the page. A parser is out of reach where the page requires Trusted Types. */
function withoutMarkup(message: string): string {
  if (!/<\/\w+>/.test(message)) return message;
  return message.replace(/<[^<>]*>|&nbsp;/g, ' ').replace(/&(#0?39|quot);/g, "'");
}
