// How many rows a page says that its list has.
import { DomCache } from '../dom/dom-cache';
import { gatherText } from '../dom/text';
import { ancestorsOf } from '../dom/tree';

const MOST_LEVELS = 6;
const LONGEST_TEXT = 5000;
const COUNT = String.raw`(\d{1,3}(?:[,.' ]\d{3})+|\d+)(?![\d%]|[,.]\d)`;
const OF = '(?:of|von|sur|de|di|van|из|/)';
const ROWS =
  'rows|items|entries|results|records|products|Einträge|Ergebnisse|résultats|éléments|resultados|registros|записей';

/** The surest first. "Page 1 of 5" and "20 rows per page" match none. */
const STATEMENTS = [
  String.raw`\d ?(?:[-–—~]|to|bis|à|a) ?\d[\d,.]* ${OF} (?:about )?${COUNT}`,
  String.raw`(?:showing|loaded) \d[\d,.]* ${OF} ${COUNT}`,
  String.raw`\d ${OF} ${COUNT} (?:${ROWS})`,
  `(?:共|全|총) ?${COUNT} ?[条项件筆건]`,
  String.raw`(?<![\d,.]|(?:show|last|first|next|top|load) )${COUNT} (?:total )?(?:${ROWS})(?! ?(?:per|a page|/|selected|in (?:your )?(?:cart|basket)))`,
].map((source) => new RegExp(source, 'i'));

export function totalIn(text: string): number | undefined {
  const count = STATEMENTS.map((statement) => statement.exec(text)?.[1]).find(Boolean);
  return count ? Number(count.replace(/\D/g, '')) : undefined;
}

/** From the nearest words around the list that give one. */
export function totalAround(list: Element): number | undefined {
  const cache = new DomCache();
  const isOtherData = (part: Element) => part === list || ['tbody', 'button'].includes(part.localName);
  for (const box of ancestorsOf(list).take(MOST_LEVELS)) {
    if (box === list && list.localName !== 'table') continue;
    const total = totalIn(gatherText(box, LONGEST_TEXT, cache, (part) => (isOtherData(part) ? '|' : undefined)));
    if (total !== undefined) return total;
  }
  return undefined;
}
