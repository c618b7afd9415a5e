import { matches } from '../dom/members';
import { textOf } from '../dom/text';
import { isVisible } from '../dom/visibility';
import { isBanner } from './banner';

const STATUSES = '[role=status], [class*=success i], [class*=toast i], [class*=snackbar i]';
const NOT_GOOD_NEWS = '[class*=error i], [class*=danger i], [class*=warn i], a, button, input';
const LONGEST_STATUS = 120;
const LOOK_INTERVAL_MS = 100;

/** Tells each short message, such as "Saved", that the page has now or shows later. */
export function watchStatuses(tell: (text: string) => void, signal: AbortSignal): () => void {
  let shown: string[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  function look(): void {
    clearTimeout(timer);
    timer = undefined;
    if (signal.aborted) return;
    const now = [...document.querySelectorAll(STATUSES)].filter(isMessage).map(textIn).filter(Boolean);
    for (const text of now) if (!shown.includes(text)) tell(text);
    shown = now;
  }
  const observer = new MutationObserver(() => {
    timer ??= setTimeout(look, LOOK_INTERVAL_MS);
  });
  observer.observe(document, { childList: true, subtree: true, characterData: true });
  signal.addEventListener('abort', () => observer.disconnect());
  look();
  return look;
}

/** What is there for screen readers alone takes no room, and a replay would not find it. */
const isMessage = (element: Element): boolean =>
  !isBanner(element) &&
  !matches(element, NOT_GOOD_NEWS) &&
  isVisible(element) &&
  element.getBoundingClientRect().height > 2;

/** A text that ends in an ellipsis was cut, or tells of work that is still going on. */
function textIn(element: Element): string {
  const text = textOf(element, LONGEST_STATUS);
  return /(?:…|\.\.\.)$/.test(text) ? '' : text;
}
