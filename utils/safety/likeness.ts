import type { Intent, Move, PageRequest } from '../protocol/intent';
import { toWords } from './vocabulary/words';

const OPERATION_FIELD = /^_?(operationName|action|method|do|op|cmd|command)$/i;

/** Whether two intents do the same thing to different records, as for a counted approval. */
export function areAlike(one: Intent, other: Intent): boolean {
  // A list is often shown again at the address that its form was sent to.
  return [pageOf, formOf].some((placeOf) => likenessOf(one, placeOf) === likenessOf(other, placeOf));
}

type PlaceOf = (move: Move) => string;

function pageOf({ url }: Move): string {
  const { pathname = '', hash = '' } = URL.parse(url) ?? {};
  return withoutIds(pathname + (hash.startsWith('#/') ? hash.slice(1).replace(/\?.*/, '') : ''));
}

function formOf(move: Move): string {
  const { form, target } = move;
  // A lone button's form may be the same for records of every kind.
  if (!form || !(target.inRow || form.fields.some(({ hidden }) => !hidden))) return pageOf(move);
  return withoutNumbers(toWords([withoutIds(form.action), ...form.fields.map(({ name }) => name)].join(' ')));
}

function likenessOf(intent: Intent, placeOf: PlaceOf): string {
  switch (intent.kind) {
    case 'act':
      return intent.moves.map((move) => likenessOfMove(move, placeOf(move))).join('|');
    case 'request':
      return likenessOfRequest(intent.request);
    case 'dialog':
      return `${intent.dialog} ${withoutNumbers(toWords(intent.text.replace(/["“«「'].*["”»」']/, '')))}`;
    case 'navigate':
      return withoutIds(intent.url);
    default:
      return intent.kind;
  }
}

/** "Delete mail from Ann" is like "Delete mail from Bo", since each row shows its name, but unlike "Delete all". */
function likenessOfMove(move: Move, path: string): string {
  const { gesture, target } = move;
  const name = toWords(target.name);
  const rowWords = new Set(toWords(target.surroundings).replace(name, '').split(' '));
  const [verb, ...rest] = name.split(' ');
  const control = [gesture, target.role, move.icon, verb, ...rest.filter((word) => !rowWords.has(word))].join(' ');
  return `${withoutNumbers(control)} ${kindOfRecord(move, path)}`;
}

/** A row is known by the page and the heading of its list. A record's own page is known by the start of its address. */
function kindOfRecord({ target: { inRow, heading = '', surroundings, dialog }, ticked }: Move, path: string): string {
  if (dialog !== undefined) return `dialog ${sectionOf(path)}`;
  if (!inRow) return `${ticked ? 'ticked' : 'page'} ${sectionOf(path)}`;
  return `row ${path} ${surroundings.includes(heading) ? '' : withoutNumbers(toWords(heading))}`;
}

/** Without the record's name, which may be the last segment. */
const sectionOf = (path: string): string => path.replace(/(?<=.)\/[^/]*$/, '');

function likenessOfRequest({ method, url, fields }: PageRequest): string {
  const operations = fields.flatMap(({ name, value }) => {
    if (OPERATION_FIELD.test(name)) return [value];
    return name === 'query' ? [value.replace(/\([^)]*\)/g, '')] : [];
  });
  return [method, withoutIds(url), ...operations].join(' ');
}

const withoutNumbers = (text: string): string => text.replace(/ ?\d+/g, '');

function withoutIds(url: string): string {
  const [, origin = '', rest = ''] = /^(\w+:\/\/[^/]*)?(.*)/.exec(url) ?? [];
  return origin + rest.replace(/[^/?&=]*\d[^/?&=]*/g, '#');
}
