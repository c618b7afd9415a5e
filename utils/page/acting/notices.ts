// Finds what a page says of how things went: its banners, toasts and bare lines of error.

import {
  isPlainRefusal,
  isReceiptTitle,
  mentionsDone,
  refusesInWords,
  saysDone,
  tellsOfFailure,
} from '../../safety/vocabulary/outcomes';
import { DomCache } from '../dom/dom-cache';
import { isInRed } from '../dom/looks';
import { matches, nearest } from '../dom/members';
import { nodesAt } from '../dom/searches';
import { valueOfField } from '../dom/state';
import { ancestorsOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { ENTERED, filledFields, redNotesIn, wordsOfMark } from './form-errors';

export type Notice = [Element, string];

const MOST_NOTICES = 40;
const MOST_TEXTS = 5000;
/** A shorter text is a record's status, and a longer one is content. */
const LENGTH = { least: 12, most: 300 };
const ERROR_MARKS =
  '[aria-invalid=true], [role^=alert], [class*=error i], [class*=danger i], [class*=negative i], [class*=invalid i], [class*=conflict i], [class$=-bad], [class*="-bad "], [id*=error i], [data-type=error], [style*="color:red" i], [style*="color: red" i], font[color=red i]';
const ERROR_ICONS = 'img:is([alt=error i], [src*=error i])';
const ICON_LEVELS = 5;
const GOOD_MARKS =
  '[role=alert], [role=status], [class*=success i]:not(input), [data-type=success], [class*=message i], [class*=notice i], [class*=flash i], .updated, .confirm';
const STYLE_ATTRIBUTES = ['class', 'id', 'type', 'data-type', 'variant', 'severity', 'style', 'color'];
const NOTICE =
  /alert|flash|mess(age)?|msg|notice|notif|toast|snack|callout|banner|feedback|summary|explanation|note\b|validation/i;
const FIELD_HELP = /(^| )help /;
const WRONG = /(?<!no-|not-|hide-)(error|danger|negative|invalid|conflict|-bad\b|\bred\b(?!-))/i;
const FLASH = /flash|alert|toast|snack|messagelist/i;
const MILD = /warn|info\b|success|positive/i;
const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';
const CONTENT =
  'pre, code, textarea, article:not([role=alert], .alert, .is-danger), [role=log], [role=row], [contenteditable], button, a, .badge';
const BARE_LINES =
  '//body//text()[contains(., "ERROR") or contains(., "Fatal error") or contains(., "Error while") or contains(., "ession")]';
const BARE_ERROR =
  /^\s*(ERROR|Fatal error)\b\s*[:!#]|^\s*Error while \w+ing|^[\w ]{0,10}[Ss]ession (has )?(expired|timed out)/;

/** On a page that is new to us, red words that stand in no notice may be a hint that is always there. */
export function errorsShown(onlyNotices = false): Notice[] {
  return outermost([
    ...markedBy(ERROR_MARKS, (mark) => errorAt(mark, onlyNotices)),
    ...markedBy(ERROR_ICONS, noticeAround),
    ...bareErrors(),
    ...(onlyNotices ? [] : redWords()),
  ]);
}

export function goodNewsShown(): Notice[] {
  const isGood = (element: Element) =>
    (/success/i.test(stylesOf(element)) && !isPlainRefusal(element.textContent)) ||
    (element.textContent.length <= LENGTH.most && saysDone(element.textContent));
  const notices = markedBy(GOOD_MARKS, (element) => (isGood(element) && !isContent(element) ? element : undefined));
  const receipts = markedBy('h1', (title) => (isReceiptTitle(title.textContent) ? title : undefined));
  return outermost([...notices, ...receipts]);
}

/** A page that has nothing else to say refuses in its title. One with a number is a record's. */
export function refusingHeadings(): Notice[] {
  const refuses = ({ textContent }: Element) =>
    (refusesInWords(textContent) || tellsOfFailure(textContent)) && !/\d\d/.test(textContent);
  const isTitle = (heading: Element) => heading.localName === 'h1' || /\bError\s*$/.test(heading.textContent);
  return outermost([...document.querySelectorAll('h1, h1 + h2')].filter(isTitle).filter(refuses));
}

function markedBy(selector: string, noticeAt: (mark: Element) => Element | undefined): Element[] {
  return [...document.querySelectorAll(selector)].flatMap((mark) => {
    const notice = noticeAt(mark);
    return notice && isVisible(mark) ? notice : [];
  });
}

function outermost(notices: Element[]): Notice[] {
  const all = [...new Set(notices)].slice(0, MOST_NOTICES);
  return all
    .filter((element) => !all.some((other) => other !== element && other.contains(element)))
    .map((element): Notice => [element, wordsOfMark(element)])
    .filter(([, text]) => /\p{L}/u.test(text));
}

/** The element that tells of an error, if `mark` shows that there is one. */
function errorAt(mark: Element, onlyNotices: boolean): Element | undefined {
  if (matches(mark, ENTERED)) return mark.ariaInvalid === 'true' && valueOfField(mark) ? mark : undefined;
  if (isContent(mark) || emptyFieldBeside(mark)?.ariaInvalid === 'true') return undefined;
  const [styles, words] = [stylesOf(mark), mark.textContent.trim()];
  const isAlert = matches(mark, '[role^=alert], [data-type=error]');
  if (!WRONG.test(styles)) {
    const refuses =
      !MILD.test(styles) &&
      (isPlainRefusal(words) || (refusesInWords(words) && !mentionsDone(words))) &&
      !/[?？]/.test(words);
    return isAlert && refuses ? mark : undefined;
  }
  // An error's icon stands for its dialog, but a field's empty place for an error does not.
  if (/icon|box|dialog/i.test(styles) && !/\p{L}{2}/u.test(words)) return nearest(mark, DIALOG) ?? undefined;
  const boxes = [...ancestorsOf(mark).take(3), ...mark.querySelectorAll(':scope > :only-child')];
  const isNotice = isAlert || boxes.some((box) => NOTICE.test(stylesOf(box)));
  const isTelling = isNotice || (!onlyNotices && (isRefusal(words) || FIELD_HELP.test(styles)));
  return isTelling && !matches(mark, ':has(form, input)') ? mark : undefined;
}

/** An older page may draw every notice alike, but for its icon. */
function noticeAround(icon: Element): Element | undefined {
  const notice = ancestorsOf(icon)
    .take(ICON_LEVELS)
    .find((box) => box !== icon && NOTICE.test(stylesOf(box)));
  return notice && !nearest(notice, CONTENT) && refusesInWords(notice.textContent.trim()) ? notice : undefined;
}

function bareErrors(): Element[] {
  // PHP sets the kind of error in bold, and the colon after that.
  const wordsOf = (line: Node) =>
    `${line.nodeValue}${matches(line.parentElement, 'b') ? line.parentElement?.nextSibling?.nodeValue : ''}`;
  const holders = nodesAt(BARE_LINES).flatMap((line) => (BARE_ERROR.test(wordsOf(line)) && line.parentElement) || []);
  return holders.filter((holder) => !isContent(holder) && !nearest(holder, 'li') && isVisible(holder));
}

/** Where classes are generated or only name colours, an error is known by its words and its colour. */
function redWords(): Element[] {
  const cache = new DomCache();
  return holdersOf(isRefusal, cache).filter(
    (holder) => !emptyFieldBeside(holder) && !nearest(holder, 'li, label') && isInRed(cache.at(holder)),
  );
}

/** Words that say, in any style, that something has failed. What a field holds is shown again, as by a preview. */
export function failuresTold(): Notice[] {
  const typed = filledFields()
    .map(({ value }) => value)
    .join('\n');
  const isTold = (words: string) =>
    words.length <= LENGTH.most && (tellsOfFailure(words) || isPlainRefusal(words)) && !typed.includes(words);
  return outermost(holdersOf(isTold, new DomCache()));
}

export function isFlash(element: Element): boolean {
  const isPlain = isPlainRefusal(element.textContent);
  const isStyled = (box: Element) => FLASH.test(stylesOf(box)) && (isPlain || !MILD.test(stylesOf(box)));
  return ancestorsOf(element).take(3).some(isStyled) || (isPlain && nearest(element, '[role=alert]') !== null);
}

/** Where a page tells how things went, in the same style whether they went well or not. */
export const isInResultsBox = (element: Element): boolean =>
  ancestorsOf(element)
    .take(3)
    .some((box) => /result|feedback|outcome/i.test(stylesOf(box)));

/** The words of the dialogs that ask for nothing. */
export const dialogsThatOnlyTell = (): string[] =>
  [...document.querySelectorAll(DIALOG)]
    .filter((dialog) => !dialog.querySelector(ENTERED) && isVisible(dialog))
    .map(wordsOfMark)
    .filter((words) => !/[?？…]/.test(words));

/** A form that is emptied after saving may call its fields required. */
export function redNotesShown(): Notice[] {
  return filledFields().length > 0 ? outermost(redNotesIn(document).filter((note) => !isContent(note))) : [];
}

function holdersOf(isWanted: (words: string) => boolean, cache: DomCache): Element[] {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  const found: Element[] = [];
  for (let count = 0; count < MOST_TEXTS && texts.nextNode(); count++) {
    const { data, parentElement: holder } = texts.currentNode as Text;
    if (holder && isWanted(data.trim()) && !isContent(holder) && isVisible(holder, cache)) found.push(holder);
  }
  return found;
}

const isRefusal = (words: string) =>
  words.length >= LENGTH.least && words.length <= LENGTH.most && refusesInWords(words);

const stylesOf = (element: Element) => STYLE_ATTRIBUTES.map((name) => element.getAttribute(name)).join(' ');

/** What stands in a log, a text or a table of records is content, whatever it reports. */
function isContent(element: Element): boolean {
  const cell = nearest(element, 'td, tr');
  const isRecord = (cell?.closest('table')?.rows.length ?? 0) > 1 && !cell?.querySelector('form, h1, table');
  return isRecord || nearest(element, CONTENT) !== null;
}

/** A form that is emptied after saving may call its fields required. */
function emptyFieldBeside(element: Element): Element | undefined {
  const [field, another] = element.parentElement?.querySelectorAll(ENTERED) ?? [];
  return field && !another && !valueOfField(field) ? field : undefined;
}
