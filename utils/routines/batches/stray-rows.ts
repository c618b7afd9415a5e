// Rows that a person put into a table and that are not records: units under the header, totals, and notes at the foot.
import { fold } from '../../lib/search';
import { TOTAL_WORDS } from '../../lib/total-label';
import type { StrayKind } from '../../protocol/batches';

/** The user sees what is left out here, so words that may be names count too. */
const WORDS = fold(`${TOTAL_WORDS}|average|somme|suma|soma|summa`);
const TOTAL = new RegExp(`^(?:${WORDS})\\s*:?$`, 'u');
const HAS_TOTAL = new RegExp(`(?<!\\p{L})(?:${WORDS})(?!\\p{L})`, 'u');
const BRACKETED = /^(?:\(.*\)|\[.*\])$/;
const UNIT = new RegExp(
  '^(?:in )?(?:[%‰#]|\\p{Sc}|°[cf]?|[kmcμ]?[gml][23]?|[kmg]?(?:wh?|b|hz|pa)|t|h|s|min|hrs?|hours?|days?|years?|lbs?|oz|ft|' +
    `pcs|pieces?|units?|qty|stk|stuck|text|number|date|元|円|件|个|[ymd]{2,4}[-./][ymd]{2}[-./][ymd]{2,4}|hh:mm|${Intl.supportedValuesOf('currency').join('|')})` +
    '\\.?(?:/.{1,10})?$',
  'iu',
);
const FOOT_ROWS = 5;
const WORDS_IN_A_NOTE = 4;

/** Of the records' values in a column, the share that decides what the column is like. */
const MOST = 0.8;
const SAMPLED_ROWS = 200;

const isAmount = (cell: string) => /^[^\p{L}\d]*\d[\d\s.,:/'’-]*[^\p{L}\d]*$/u.test(cell);
/** Without regard to its decimal sign, which a total shares with its column. */
const digitsOf = (cell = '') => Number(cell.replace(/[^\d-]/g, ''));

/** By their places among `rows`. */
export function strayRowsOf(rows: string[][]): Map<number, StrayKind> {
  const strays = new Map<number, StrayKind>();
  if (rows.length < 2) return strays;
  if (isUnits(rows)) strays.set(0, 'units');

  const sample = rows.slice(strays.size, SAMPLED_ROWS).filter((cells) => !HAS_TOTAL.test(fold(labelOf(cells))));
  const width = Math.max(0, ...sample.map(({ length }) => length));
  const filled = Array.from({ length: width }, (_, column) => column).filter(
    (column) => sample.filter((cells) => cells[column]).length >= (sample.length - 1) * MOST && sample[0]?.[column],
  );
  const hasGaps = (cells: string[]) => filled.some((column) => !cells[column]);

  for (let index = rows.length - 1; index >= Math.max(1, rows.length - FOOT_ROWS); index--) {
    const cells = rows[index] ?? [];
    const label = fold(labelOf(cells));
    const addsUp = () => isSumOf(cells, rows.slice(strays.has(0) ? 1 : 0, index));
    const isUnnamed = !cells[filled[0] ?? 0] && cells.every((cell) => !cell || isAmount(cell));
    if (TOTAL.test(label) || (HAS_TOTAL.test(label) && (hasGaps(cells) || addsUp())) || (isUnnamed && addsUp()))
      strays.set(index, 'total');
    else if (hasGaps(cells) && isNote(cells)) strays.set(index, 'note');
    else break;
  }
  // Further up, a firm may be called Total. A subtotal also leaves cells empty.
  for (const [index, cells] of rows.entries()) {
    if (hasGaps(cells) && HAS_TOTAL.test(fold(labelOf(cells))) && cells.some(isAmount)) strays.set(index, 'total');
  }
  return strays;
}

const labelOf = (cells: string[]): string => cells.find((cell) => /\p{L}/u.test(cell))?.slice(0, 100) ?? '';

function isUnits([first = [], ...rest]: string[][]): boolean {
  const others = rest.slice(0, SAMPLED_ROWS);
  const isUnit = (cell: string) => BRACKETED.test(cell) || UNIT.test(fold(cell));
  const shareOf = (column: number, test: (cell: string) => boolean) => {
    const values = others.flatMap((cells) => cells[column] || []);
    return values.filter(test).length / values.length;
  };
  const said = first.flatMap((cell, column) => (/[^\s–—-]/.test(cell) ? { cell, column } : []));
  // A column of currencies or sizes has such words in every row.
  const units = said.filter(({ cell, column }) => isUnit(cell) && !(shareOf(column, isUnit) > 0));
  const isOverAmounts = units.some(({ column }) => shareOf(column, isAmount) >= MOST);
  if (units.length > 0 && units.length === said.length)
    return isOverAmounts || said.every(({ cell }) => BRACKETED.test(cell));
  return isOverAmounts && !said.some(({ cell }) => isAmount(cell));
}

const isSumOf = (cells: string[], above: string[][]): boolean =>
  above.length > 1 &&
  cells.some(
    (cell, column) =>
      isAmount(cell) &&
      digitsOf(cell) !== 0 &&
      above.reduce((sum, row) => sum + digitsOf(row[column]), 0) === digitsOf(cell),
  );

function isNote([first = '', ...rest]: string[]): boolean {
  return !rest.some(Boolean) && (/^[*#]|[:：]/.test(first) || first.split(/\s+/).length >= WORDS_IN_A_NOTE);
}
