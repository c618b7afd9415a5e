// An application may answer 200 in a format of its own, and tell of its refusal only in a banner, a toast or an alert.

import type { Notices } from '../../protocol/page-probe';
import { isAboutLoading, objects, refusesInWords, saysDone } from '../../safety/vocabulary/outcomes';
import { matches, nearest } from '../dom/members';
import { valueOfField } from '../dom/state';
import { isVisible } from '../dom/visibility';
import { ENTERED, MOST_ERRORS, wordsOfMark } from './form-errors';

const MOST_NOTICES = 40;
const CANDIDATES =
  '[aria-invalid=true], [role^=alert], [class*=error i], [class*=danger i], [class*=negative i], [class*=invalid i], [id*=error i], [data-type=error]';
const STYLE_ATTRIBUTES = ['class', 'id', 'type', 'data-type', 'variant', 'severity'];
const NOTICE =
  /alert|flash|mess(age)?|msg|notice|notif|toast|snack|callout|banner|feedback|summary|explanation|note\b|validation/i;
const WRONG = /(?<!no-|not-|hide-)(error|danger|negative|invalid)/i;
const MILD = /warn|info\b|success|positive/i;
const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';
/** What stands in a table, a log or a text is content, whatever it reports. */
const CONTENT = 'td, pre, code, article, [role=log], [role=row], [contenteditable], button, a';
const GOOD_NEWS = '[role=alert], [role=status], [class*=success i]:not(input), [data-type=success], .updated';

type Notice = [Element, string];

const stylesOf = (element: Element | null) => STYLE_ATTRIBUTES.map((name) => element?.getAttribute(name)).join(' ');

/** The element that tells of an error, if `element` marks one. */
function errorAt(element: Element): Element | undefined {
  if (matches(element, ENTERED)) return element.ariaInvalid === 'true' && valueOfField(element) ? element : undefined;
  if (nearest(element, CONTENT) || isBesideEmptyField(element)) return undefined;
  const styles = stylesOf(element);
  const isAlert = matches(element, '[role^=alert], [data-type=error]');
  if (!WRONG.test(styles)) {
    const words = element.textContent;
    return isAlert && !MILD.test(styles) && refusesInWords(words) && !/[?？]/.test(words) ? element : undefined;
  }
  if (/icon/i.test(styles) && !/\p{L}{2}/u.test(element.textContent)) return nearest(element, DIALOG) ?? undefined;
  return isAlert || NOTICE.test(`${styles} ${stylesOf(element.parentElement)}`) ? element : undefined;
}

/** A form that is emptied after saving may call its fields required. */
function isBesideEmptyField(element: Element): boolean {
  const fields = element.parentElement?.querySelectorAll(ENTERED) ?? [];
  const [field] = fields;
  return fields.length === 1 && field !== undefined && field.ariaInvalid === 'true' && !valueOfField(field);
}

function goodNewsAt(element: Element): Element | undefined {
  const isGood = /success/i.test(stylesOf(element)) || saysDone(element.textContent);
  return isGood && !nearest(element, CONTENT) ? element : undefined;
}

/** The outermost of them, with their words. */
function shown(selector: string, noticeAt: (element: Element) => Element | undefined): Notice[] {
  const notices = [...document.querySelectorAll(selector)].flatMap((element) => {
    const notice = noticeAt(element);
    return notice && isVisible(element) ? notice : [];
  });
  const all = [...new Set(notices)].slice(0, MOST_NOTICES);
  return all
    .filter((element) => !all.some((other) => other !== element && other.contains(element)))
    .map((element): Notice => [element, wordsOfMark(element)])
    .filter(([, text]) => /\p{L}/u.test(text));
}

/** A standing banner may count the minutes. */
const isAmong = (texts: string[], text: string) =>
  texts.some((each) => each.replace(/\d+/g, '') === text.replace(/\d+/g, ''));

/** Then an error may well be about that. */
function hasFailedToLoad(since: number): boolean {
  return (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).some(
    ({ initiatorType, responseStatus, startTime }) =>
      /fetch|xmlhttprequest/.test(initiatorType) && responseStatus >= 400 && performance.timeOrigin + startTime > since,
  );
}

/** Tells the errors that answer a write from those that a page showed before it, in this document or the last. */
export class ErrorNotices {
  /** These answered an earlier write. The same words in another element answer a new one. */
  private readonly reported = new WeakMap<Element, string>();
  private alerts: string[] = [];

  onAlert(text: string): void {
    if (refusesInWords(text)) this.alerts = [text];
  }

  /** Call it as a write leaves. */
  begin(): Notices {
    this.alerts = [];
    const textsOf = (notices: Notice[]) => notices.map(([, text]) => text);
    const successes = textsOf(shown(GOOD_NEWS, goodNewsAt));
    return { errors: textsOf(this.unreported()), successes, at: performance.timeOrigin + performance.now() };
  }

  /** Many pages tell of a delete in red. With good news beside them, new errors are about something else. */
  since(before: Notices, isDelete: boolean): string[] {
    const isRefusal = (text: string) =>
      !isAmong(before.errors, text) && !saysDone(text) && !isAboutLoading(text) && (!isDelete || objects(text));
    const added = this.unreported().filter(([, text]) => isRefusal(text));
    const texts = new Set([...this.alerts, ...added.map(([, text]) => text)]);
    if (texts.size === 0 || hasFailedToLoad(before.at)) return [];
    if (shown(GOOD_NEWS, goodNewsAt).some(([, text]) => !before.successes.includes(text))) return [];
    for (const [element, text] of added) this.reported.set(element, text);
    return [...texts].slice(0, MOST_ERRORS);
  }

  private unreported(): Notice[] {
    return shown(CANDIDATES, errorAt).filter(([element, text]) => this.reported.get(element) !== text);
  }
}
