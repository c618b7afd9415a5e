// Which record a control is for, so that its card can say so.
import { shorten } from '../../../lib/text';
import type { Move } from '../../../protocol/intent';
import { textOfRow } from '../../dom/describe';
import type { DomCache } from '../../dom/dom-cache';
import { holds, matches, nearest } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { CELLS, dialogOf, rowOf, TABLES } from '../../dom/rows';
import { searchIn } from '../../dom/searches';
import { redact } from '../../dom/secrets';
import { valueOfField } from '../../dom/state';
import { gatherText, textOf, tidy } from '../../dom/text';
import { ancestorsOf } from '../../dom/tree';
import { isVisible } from '../../dom/visibility';
import { formSubmittedBy } from './forms';
import { commandBehind } from './last-command';
import { openedFrom } from './opener';
import { questionAbove } from './question';
import { tickedRowsFor } from './ticked';

const LONGEST_TITLE = 160;
const LONGEST_NAME = 50;
const LONGEST_ROW = 200;
const TITLE_FIELDS = ':is(input, textarea):is([name=title i], [placeholder$=title i], [aria-label$=title i])';
const CHIPS = '[class*=chip i], [class~=tag], [class$=-tag]';
const BREADCRUMBS = '[aria-label*=breadcrumb i], [class*=breadcrumbs i], .breadcrumb';
/** A pane's heading often stands in a header of its own. */
const HEADER_LEVELS = 2;
const MOST_HEADINGS = 10;
const MOST_FIELDS = 30;

/** What a control is for, besides its own row. That may be no more than a bar in the layout of one record's page. */
export function subjectOf(control: Element, { inRow, dialog }: Move['target'], cache: DomCache): Partial<Move> {
  const isOfPage = !inRow && dialog === undefined;
  const pane = isOfPage ? paneHeadingOf(control, cache) : undefined;
  return {
    ticked: tickedRowsFor(control, cache),
    openedFrom:
      openedFrom(control, cache) ??
      rowAroundChip(control, cache) ??
      pinnedPartOf(control, cache) ??
      commandBehind(dialog),
    page: titleOfPage(cache, [
      !inRow && !formSubmittedBy(control) ? typedName(cache) : undefined,
      pane && textOf(pane, LONGEST_NAME, cache),
    ]),
    question: isOfPage ? questionAbove(control, cache) : undefined,
  };
}

/** A chip is one of a series too, and belongs to the record in whose row or card it stands. */
function rowAroundChip(control: Element, cache: DomCache): string | undefined {
  const chip = rowOf(control, cache);
  const isChip = chip && chip.localName !== 'tr' && (nearest(chip, CELLS) !== null || matches(chip, CHIPS));
  const row = isChip && chip.parentElement && rowOf(chip.parentElement, cache);
  return row ? textOfRow(row, LONGEST_ROW, cache) : undefined;
}

/** A grid draws its pinned columns, which name the record, as rows of their own. */
function pinnedPartOf(control: Element, cache: DomCache): string | undefined {
  const row = nearest(control, '[role=row][aria-rowindex]');
  const selector = `[role=row][aria-rowindex="${Number(row?.ariaRowIndex)}"]`;
  const first = row?.closest(TABLES)?.querySelector(selector);
  // Its other cells may be live figures.
  const cell =
    first !== row && [...(first?.querySelectorAll(CELLS) ?? [])].find(({ textContent }) => textContent.trim());
  return cell ? textOf(cell, LONGEST_ROW, cache) : undefined;
}

/** Beside a list, the record that is open has a heading of its own, over a pane that is less than the page. */
function paneHeadingOf(control: Element, cache: DomCache): Element | undefined {
  const [main] = searchIn(document, 'h1');
  const isPane = (box: Element) => holds(box, control) && box !== document.body && !(main && holds(box, main));
  const heads = (heading: Element) =>
    holds(nearest(heading, 'aside, nav') ?? document.body, control) &&
    heading.compareDocumentPosition(control) === Node.DOCUMENT_POSITION_FOLLOWING &&
    ancestorsOf(heading).drop(1).take(HEADER_LEVELS).some(isPane);
  return searchIn(document, 'h2').findLast((heading) => heads(heading) && isVisible(heading, cache));
}

/** A title may name only the kind of page, and a heading, the end of the breadcrumbs or a form's Name the record. */
export function titleOfPage(cache: DomCache, nearer: (string | undefined)[] = []): string | undefined {
  const trail = searchIn(document, BREADCRUMBS).find((each) => isVisible(each, cache));
  const heading = mainHeading(cache);
  const names = [...nearer, heading ? textOf(heading, LONGEST_NAME, cache) : typedTitle(cache)];
  const parts = [tidy(document.title)];
  for (const name of [...names.toReversed(), trail && endOfTrail(trail, cache)])
    if (name && !parts.some((part) => part.includes(name))) parts.unshift(name);
  return shorten(redact(parts.filter(Boolean).join(' · '), cache), LONGEST_TITLE) || undefined;
}

/** The only heading of the highest level that the page has. */
function mainHeading(cache: DomCache): Element | undefined {
  const [firsts, seconds] = [searchIn(document, 'h1'), searchIn(document, 'h2')];
  const isOfPage = (each: Element) => isVisible(each, cache) && !dialogOf(each, cache) && !nearest(each, 'aside, nav');
  const [only, another] = firsts.length > 0 || seconds.length > MOST_HEADINGS ? firsts : seconds.filter(isOfPage);
  return another ? undefined : only;
}

/** An editor has its heading in a field. */
const typedTitle = (cache: DomCache) => valueOfOnly(searchIn(document, TITLE_FIELDS).slice(0, MOST_HEADINGS), cache);

function typedName(cache: DomCache): string | undefined {
  const fields = searchIn(document, 'input:is(:not([type]), [type=text])').slice(0, MOST_FIELDS);
  const isName = (field: Element) => field.checkVisibility() && /^name\W*$/i.test(nameOf(field, cache));
  return valueOfOnly(fields.filter(isName), cache);
}

function valueOfOnly(fields: Element[], cache: DomCache): string | undefined {
  const [only, another] = fields.filter((each) => isVisible(each, cache));
  return only && !another ? shorten(valueOfField(only, cache) ?? '', LONGEST_NAME) : undefined;
}

/** Only style may part one crumb from the next. */
function endOfTrail(trail: Element, cache: DomCache): string {
  const words = gatherText(trail, LONGEST_ROW, cache, (part) =>
    part.localName === 'a' ? textOf(part, LONGEST_NAME, cache) : undefined,
  );
  const whole = redact(words, cache);
  return whole.length > LONGEST_NAME
    ? `…${whole
        .slice(-LONGEST_NAME)
        .replace(/^\S* (?=.)/, '')
        .toWellFormed()}`
    : whole;
}
