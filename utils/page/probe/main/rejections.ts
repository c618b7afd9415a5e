// Finds a refusal in an answer's data. It looks through envelopes, and stops at a record: one that was saved may have
// a status or an error of its own.
import { isRecord, parseJson } from '../../../lib/text';

type Entries = Map<string, unknown>;

const MAX_DEPTH = 6;
/** Names are compared in lower case, without `_` and `-`. */
const FLAGS = ['success', 'issuccess', 'succeeded', 'successful', 'ok'];
const STATES = ['status', 'result', 'state', 'type', 'outcome', 'stat'];
const ERRORS = ['errors', 'usererrors', 'error', 'haserrors', 'iserror', 'errormessages', 'errormessage', 'exception'];
const FORM_ERRORS = ['validationerrors', 'fielderrors', 'formerrors', 'servererror'];
const ERROR_NUMBERS = ['errcode', 'errno', 'errorcode'];
const CODES = ['status', 'statuscode', 'httpstatus', 'httpstatuscode', 'code'];
const WORDS = ['message', 'msg', 'errmsg', 'detail', 'info', 'reason', 'description'];
const IDS = ['id', 'uuid', 'pk'];
const ENVELOPE =
  /^(d|data|json|body|meta|head|header|payload|props|flash|result|response|returnvalue|components|snapshot|(server)?memo)$/;
/** Each entry answers one operation of a batch, and its id is the operation's. */
const BATCH = /^(actions|responses|results|compositeresponse)$/;
const FAILURE = /^(error|err|fail|failed|failure|ko|nok)$/i;
/** React writes `undefined` as text. */
const NO_ERROR = /^(0+|200|ok|none|null|false|success|no ?error|\$undefined)$/i;

/** Gives the part of `answer` that refuses. What the page `sent` proves nothing when it comes back. */
export function rejectionIn(answer: unknown, sent: string[]): object | undefined {
  const isSaid = (value: unknown): boolean =>
    typeof value === 'object' && value !== null
      ? Object.values(value).some(isSaid)
      : Boolean(value) && !NO_ERROR.test(String(value)) && !(typeof value === 'string' && sent.includes(value));

  function refuses(entries: Entries): boolean {
    const under = (names: string[]) => names.map((name) => entries.get(name));
    const isFailureCode = (code: unknown) => /^([45]\d\d(\d\d\d?)?|-\d+)$/.test(String(code)) && isSaid(String(code));
    return (
      under(FLAGS).some((flag) => flag === false || flag === 0 || flag === 'false') ||
      under(STATES).some((state) => typeof state === 'string' && FAILURE.test(state) && isSaid(state)) ||
      under([...ERRORS, ...FORM_ERRORS, ...ERROR_NUMBERS]).some((errors) => isSaid(withoutPartial(errors, entries))) ||
      (under(CODES).some(isFailureCode) && under([...WORDS, 'body']).some(isSaid)) ||
      (entries.get('status') === false && under(WORDS).some(isSaid)) ||
      /(Error|Failure)$/.test(String(entries.get('typename')))
    );
  }

  function search(value: unknown, name: string, depth: number): object | undefined {
    const data = typeof value === 'string' && value.startsWith('{') ? parseJson(value) : value;
    if (Array.isArray(data)) return data.map((each) => search(each, name, depth)).find(Boolean);
    if (!isRecord(data) || depth > MAX_DEPTH) return undefined;
    const entries = entriesOf(data);
    if (FLAGS.some((flag) => entries.get(flag) === true)) return undefined;
    const isCall = entries.has('jsonrpc') || BATCH.test(name) || name === 'memo';
    if (IDS.some((id) => entries.get(id)) && !isCall) return depth === 0 && isFlagged(entries) ? data : undefined;
    if (refuses(entries)) return data;
    // GraphQL names each payload for its mutation, and XML turned into JSON has one root.
    const isWrapper = entries.size === 1 || (name === 'data' && depth === 1);
    const inner = [...entries].filter(
      ([key, each]) => ENVELOPE.test(key) || BATCH.test(key) || (isWrapper && isRecord(each)),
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

const isFlagged = (entries: Entries): boolean => FLAGS.some((flag) => entries.get(flag) === false);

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
  const names = [...WORDS, ...ERRORS, ...FORM_ERRORS, 'messages', 'title', 'data', 'body', 'response', 'payload'];
  return first(names.map((name) => entries.get(name))) ?? (depth > 0 ? first(Object.values(data)) : undefined);
}
