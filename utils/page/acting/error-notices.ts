// An application may answer 200 in a format of its own, and tell of its refusal only in a banner or a toast.

import type { Notices } from '../../protocol/page-probe';
import { matches, nearest } from '../dom/members';
import { valueOfField } from '../dom/state';
import { isVisible } from '../dom/visibility';
import { ENTERED, MOST_ERRORS, OBJECTION, wordsOfMark } from './form-errors';

const MOST_NOTICES = 40;
const CANDIDATES =
  '[aria-invalid=true], [role=alert], [role=alertdialog], [class*=error i], [class*=danger i], [class*=negative i], [class*=invalid i], [id*=error i], [data-type=error]';
const NOTICE =
  /alert|flash|mess(age)?|msg|notice|notif|toast|snack|callout|banner|feedback|summary|explanation|note\b|validation/i;
const WRONG = /(?<!no-|not-|hide-)(error|danger|negative|invalid)/i;
const MILD = /warn|info\b|success|positive/i;
/** What stands in a table, a log or a text is content, whatever it reports. */
const CONTENT = 'td, pre, code, article, [role=log], [role=row], [contenteditable], button, a';
const GOOD_NEWS =
  '[role=alert], [role=status], [class*=success i]:not(button, a, input), [data-type=success], .updated';
const DONE = /\b(saved|created|updated|deleted|removed|added|sent|published|submitted|success(fully)?)\b/i;
const UNDONE = /\b(not|no|never|unable|already|fail\w*)\b|n[’']t\b/i;

const saysDone = (text: string) => DONE.test(text) && !UNDONE.test(text.split(/\bbut\b|[.;!]\s/)[0] ?? '');
const stylesOf = (element: Element | null) =>
  ['class', 'id', 'data-type'].map((name) => element?.getAttribute(name) ?? '').join(' ');

function isError(element: Element): boolean {
  if (matches(element, ENTERED)) return element.ariaInvalid === 'true' && Boolean(valueOfField(element));
  if (nearest(element, CONTENT)) return false;
  const styles = stylesOf(element);
  const isAlert = matches(element, '[role^=alert]');
  if (WRONG.test(styles)) return isAlert || NOTICE.test(`${styles} ${stylesOf(element.parentElement)}`);
  return isAlert && !MILD.test(styles) && OBJECTION.test(element.textContent) && !saysDone(element.textContent);
}

const isGoodNews = (element: Element) =>
  !isError(element) &&
  !nearest(element, CONTENT) &&
  (/success/i.test(stylesOf(element)) || saysDone(element.textContent));

/** The words of the outermost of them. */
function shown(selector: string, isWanted: (element: Element) => boolean): [Element, string][] {
  const all = [...document.querySelectorAll(selector)]
    .filter((each) => isWanted(each) && isVisible(each))
    .slice(0, MOST_NOTICES);
  return all
    .filter((element) => !all.some((other) => other !== element && other.contains(element)))
    .map((element): [Element, string] => [element, wordsOfMark(element)])
    .filter(([, text]) => /\p{L}/u.test(text));
}

/** Tells the errors that answer a write from those that a page showed before it, in this document or the last. */
export class ErrorNotices {
  /** These answered an earlier write. The same words in another element answer a new one. */
  private readonly reported = new WeakMap<Element, string>();

  now(): Notices {
    const successes = shown(GOOD_NEWS, isGoodNews).map(([, text]) => text);
    return { errors: this.unreported().map(([, text]) => text), successes };
  }

  /** With good news beside them, new errors are about something else. */
  since(before: Notices): string[] {
    const isPartly = (text: string) => /\bbut\b/.test(text) && saysDone(text);
    const added = this.unreported().filter(([, text]) => !before.errors.includes(text) && !isPartly(text));
    if (added.length === 0 || this.now().successes.some((text) => !before.successes.includes(text))) return [];
    for (const [element, text] of added) this.reported.set(element, text);
    return [...new Set(added.map(([, text]) => text))].slice(0, MOST_ERRORS);
  }

  private unreported(): [Element, string][] {
    return shown(CANDIDATES, isError).filter(([element, text]) => this.reported.get(element) !== text);
  }
}
