// How many rows a page says that its list has, and which of them it shows.
import type { Batch } from '../../protocol/page-collecting';
import { DomCache } from '../dom/dom-cache';
import { gatherText } from '../dom/text';
import { ancestorsOf } from '../dom/tree';

const MOST_LEVELS = 6;
const LONGEST_TEXT = 5000;
const COUNT = String.raw`(\d{1,3}(?:[,.'’٬ ]\d{3})+|\d+)(?![\d%]|[,.]\d)`;
const OF = '(?:of|von|sur|de|di|van|av|af|ze?|dari|из|з|من(?: أصل)?|מתוך|/)';
const TO = '(?:[-–—~～]|to|bis|à|al?|até|tot|till?|do|до|по|إلى|עד)';
const RANGE = String.raw`${COUNT} ?${TO} ?\d[\d,.]* ${OF} (?:about |insgesamt |un total de )?`;
const ROWS =
  'rows|items|entries|results|records|products|Einträge|Ergebnisse|résultats|éléments|resultados|registros|записей';

/** The surest first. "Page 1 of 5" and "20 rows per page" match none. */
const STATEMENTS = [
  RANGE + COUNT,
  String.raw`(?:showing|loaded) \d[\d,.]* ${OF} ${COUNT}`,
  String.raw`\d ${OF} ${COUNT} (?:${ROWS})`,
  `(?:共|全|총) ?${COUNT} ?[条项件筆건]`,
  `${COUNT} ?件中`,
  `(?:total (?:${ROWS})|(?:row|record|result) count|number of (?:${ROWS})):? ${COUNT}`,
  String.raw`${COUNT} \S+ (?:found|in total|gefunden|trouvé|encontrad)`,
  String.raw`(?<![\d,.]|(?:show|showing|last|first|next|top|load) )${COUNT} (?:total )?(?:${ROWS})(?! ?(?:per|a page|/|selected|in (?:your )?(?:cart|basket)))`,
].map((source) => new RegExp(source, 'i'));
const PAGE_OF = new RegExp(
  `(?:page|seite|p[aá]gina|strona|страница|صفحة|第) ?${COUNT} ?页? ?(?:${OF}|[,，]? ?共) ?${COUNT}`,
  'i',
);

/** A space that parts two statements, and groups no thousands: "Page 1 of 5 250 results", "of 200 100 per page". */
const GAP = new RegExp(String.raw`(?<=page \d+ of \d+) (?=\d{3} (?:${ROWS}))|(?<=\d) (?=\d{3} ?(?:per|/) ?page)`, 'gi');

function numbersIn(text: string, statement: RegExp): number[] | undefined {
  // The Arabic and Persian digits end in their value.
  const plain = text.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16)).replace(/\s+/g, ' ');
  const counts = statement.exec(plain.replace(GAP, ' | '))?.slice(1);
  return counts?.map((count) => Number(count.replace(/\D/g, '')));
}

export const totalIn = (text: string): number | undefined =>
  STATEMENTS.map((statement) => numbersIn(text, statement)?.at(-1)).find((total) => total !== undefined);

/** "Title", of "Title 1–50 of 60 pages". */
export const withoutRange = (heading: string): string =>
  heading.replace(new RegExp(String.raw` ${RANGE}${COUNT}(?: \p{L}+)?$`, 'iu'), '');

/** Of "Page 3 of 5", or of "41–60 of 100". */
export function positionIn(text: string): Batch['position'] {
  const [page, pages] = numbersIn(text, PAGE_OF) ?? [];
  const at = page ?? numbersIn(text, new RegExp(RANGE, 'i'))?.[0];
  return at === undefined ? undefined : { at, pages };
}

/** What `read` finds in the nearest words around the list. */
export function statedAround<Found>(list: Element, read: (text: string) => Found | undefined): Found | undefined {
  const cache = new DomCache();
  const isOtherData = (part: Element) => part === list || ['tbody', 'button'].includes(part.localName);
  for (const box of ancestorsOf(list).take(MOST_LEVELS)) {
    if (box === list && list.localName !== 'table') continue;
    const found = read(gatherText(box, LONGEST_TEXT, cache, (part) => (isOtherData(part) ? '|' : undefined)));
    if (found !== undefined) return found;
  }
  return undefined;
}
