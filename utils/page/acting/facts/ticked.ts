import { shorten } from '../../../lib/text';
import type { DomCache } from '../../dom/dom-cache';
import { labelsOf } from '../../dom/labels';
import { holds, matches, nearest } from '../../dom/members';
import { dialogOf, ROWS, rowOf } from '../../dom/rows';
import { nodesAt, searchIn } from '../../dom/searches';
import { checkedOf, valueOfField } from '../../dom/state';
import { textOf } from '../../dom/text';
import { isVisible } from '../../dom/visibility';
import { formOf } from './forms';

const MOST_RECORDS = 20;
const LONGEST_RECORD = 100;
const BOXES = 'input[type=checkbox i], [role=checkbox]';
/** An entry of a menu is marked so too, but it is one link. */
const SELECTED_ROWS =
  ':is(tr, [role=row])[aria-selected=true], tr.selected, li.selected:not([role], nav *):has(> div + div)';
const MENTIONS = '//body//*[text()[contains(., "elected")]]';
const SELECTION_SIZE =
  /^all \d[\d,.]* (?:[^.]* are )?selected\b|^\d[\d,.]* (?:(?!of )\w+ )?selected$|^(?:\w+ )?selected(?: \w+)? ?[(:] ?\d+\b(?! of)/i;
const BULK = /\b(?:selected|bulk)\b|\b\d{1,3} \p{L}+s\b/iu;
const PICKERS = '[role=combobox], [aria-haspopup=listbox], [class*=multiselect i], [class*=picker i], [class~=filter]';
const VALUE_FIELDS = 'select, input:is(:not([type]), [type=text], [type=number])';
const NO_RECORDS = 'thead *, tfoot *, tr:not(:has(> td)), [class~=filter], [class~=filters] *, [id=filters] *';

/** A part of a grid's row may hold its box alone. */
const saysSomething = (row: Element): boolean =>
  row.ariaRowIndex !== null || row.textContent.trim() !== '' || matches(row, ':has(img, [type=text])');

/** A row that is edited in place may have no words but those in its fields. */
export function wordsOfRow(row: Element, longest: number, cache: DomCache): string {
  const entries = () => [...row.querySelectorAll('[type=text]')].flatMap((field) => valueOfField(field, cache) || []);
  return textOf(row, longest, cache) || shorten(entries().join(' '), longest);
}

/** The ticked rows that a control outside them may act on. */
export function tickedRowsFor(control: Element, cache: DomCache): { names: string[]; count: number } | undefined {
  // A dialog's form may say what to do with the rows behind it.
  const isForBulk = BULK.test(dialogOf(control, cache)?.textContent ?? '');
  const scope = (isForBulk ? undefined : formOf(control)) ?? document.documentElement;
  const ticks = searchIn(scope, `${BOXES}, ${SELECTED_ROWS}`).filter(
    (tick) => checkedOf(tick) === true || !matches(tick, BOXES),
  );
  const rows = new Set(ticks.flatMap((tick) => rowTickedBy(tick, cache) ?? []));
  const shown = [...rows].filter((row) => !matches(row, NO_RECORDS) && row.checkVisibility() && saysSomething(row));
  // A grid with pinned columns draws each row in several parts.
  const records = [...Map.groupBy(shown, (row) => row.ariaRowIndex ?? row).values()];
  if (records.length === 0) return undefined;
  // A box that holds the ticked rows is the list's, and no record of its own.
  const own = rowOf(control, cache);
  const isOfOneRecord =
    own?.querySelector(BOXES) &&
    !matches(own, 'thead *') &&
    !shown.some((row) => row !== own && holds(own, row) && !matches(own, ROWS));
  if (isOfOneRecord) return undefined;
  const names = records
    .slice(0, MOST_RECORDS)
    .map((parts) => shorten(parts.map((row) => wordsOfRow(row, LONGEST_RECORD, cache)).join(' '), LONGEST_RECORD));
  return { names, count: Math.max(records.length, statedCount(cache)) };
}

function rowTickedBy(tick: Element, cache: DomCache): Element | undefined {
  const row = tick.closest('tr, li, [role=row], [role=listitem]') ?? undefined;
  const isFirstBox = row?.querySelector(BOXES) === tick;
  const isTableRow = row?.localName === 'tr';
  const hasLabel =
    labelsOf(tick, cache).some((label) => label.textContent.trim()) || !/^$|select/i.test(tick.ariaLabel ?? '');
  // A table's later boxes hold data.
  if (!hasLabel) return isTableRow && matches(tick, BOXES) && !isFirstBox ? undefined : (row ?? rowOf(tick, cache));
  // A box with a label is a setting, unless it leads its row or is named after it, and switches on no field beside it.
  const first = row?.firstElementChild;
  const leads = !isTableRow || holds(first, tick) || tick.ariaLabel?.includes(first?.textContent.trim() ?? '');
  return isFirstBox && leads && !row.querySelector(VALUE_FIELDS) ? row : undefined;
}

/** A selection may reach past the rows that are shown, and then only the page's words tell its size. */
function statedCount(cache: DomCache): number {
  const texts = nodesAt(MENTIONS)
    .slice(0, MOST_RECORDS)
    .filter((box): box is Element => box instanceof Element && !nearest(box, PICKERS) && isVisible(box, cache))
    .map((box) => textOf(box, LONGEST_RECORD, cache));
  // While some are not, "All 35 selected" is only what the page has ready.
  if (texts.some((text) => /^(\d+) of (?!\1\b)\d+ selected$/.test(text))) return 0;
  const statements = texts.flatMap((text) => SELECTION_SIZE.exec(text)?.[0] ?? []);
  const ofAll = statements.filter((words) => /^all/i.test(words));
  const [count = 0, another] = new Set((ofAll.length > 0 ? ofAll : statements).map(numberIn));
  return another ? 0 : count;
}

const numberIn = (words: string): number => Number(/\d[\d,.]*/.exec(words)?.[0].replace(/\D/g, ''));
