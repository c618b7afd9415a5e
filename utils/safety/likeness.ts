import type { CallRecord } from '../journal/call-records';
import { writesOf } from '../journal/outcomes';
import { endpointOf } from '../lib/addresses';
import type { Intent, Move, PageRequest } from '../protocol/intent';
import { harmOfWrite } from './messages/harm';
import { commandOf } from './requests/procedures';
import { says } from './vocabulary';
import { toWords } from './vocabulary/words';

/** Whether a later intent does what an approved one did, to other records and to no more of them. */
export function areAlike(approved: Intent, later: Intent): boolean {
  if (tickedIn(later) > tickedIn(approved)) return false;
  // A list is often shown again at the address that its form was sent to.
  return [pageOf, formOf].some((placeOf) => likenessOf(approved, placeOf) === likenessOf(later, placeOf));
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

function likenessOfRequest(request: PageRequest): string {
  const { method, url, fields } = request;
  const override = fields.find(({ name }) => name === '_method')?.value;
  return [override ?? method, withoutIds(url), commandOf(url, fields), harmOfWrite(request)].join(' ');
}

const tickedIn = (intent: Intent): number => (intent.kind === 'act' && intent.moves.at(-1)?.ticked?.count) || 0;

const withoutNumbers = (text: string): string => text.replace(/ ?\d+/g, '');

function withoutIds(url: string): string {
  const [, origin = '', rest = ''] = /^(\w+:\/\/[^/]*)?(.*)/.exec(url) ?? [];
  return origin + rest.replace(/[^/?&=]*\d[^/?&=]*/g, '#');
}

/** Whether a request asks what one of an approved call's writes did, but for the record that it names. */
export function writesLike({ method, url, fields }: PageRequest, approved: CallRecord): boolean {
  const shapeOf = (address: string) =>
    endpointOf(address)
      .split('/')
      .map((part, at) => (at > 2 && /\d/.test(part) ? '#' : part));
  const shape = shapeOf(url);
  return writesOf(approved).some((write) => {
    const other = shapeOf(write.url);
    if (write.method !== method || other.length !== shape.length || other[2] !== shape[2]) return false;
    if ((write.command ?? '') !== commandOf(url, fields)) return false;
    const differing = shape.flatMap((part, at) => (part === other[at] ? [] : at));
    // A record may be known by a name. That stands last, or before the verb, and after its collection.
    const namedAt = shape.length - (says.delete.within(toWords(shape.at(-1) ?? '')) ? 2 : 1);
    return differing.every((at) => at === namedAt && at > 3 && shape[at - 1] !== 'api');
  });
}
