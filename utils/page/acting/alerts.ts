import { nearest } from '../dom/members';
import { textOf } from '../dom/text';
import { isElement } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { quote } from '../dom/wording';

const ALERTS = '[role=alert], [aria-live=assertive], [class*=toast i], [class*=snackbar i]';
const MOST_ALERTS = 3;
const LONGEST_ALERT = 200;

/** A message may come and go while an action settles. Returns a function that stops watching, and tells of those. */
export function watchForAlerts(): () => string {
  const seen = new Map<Element, string>();
  const textIn = (alert: Element) => (isVisible(alert) ? textOf(alert, LONGEST_ALERT) : '');
  const observer = new MutationObserver((records) => {
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
    const holders = added.flatMap((node) => (isElement(node) ? node : (node.parentElement ?? [])));
    for (const alert of new Set(holders.flatMap((holder) => nearest(holder, ALERTS) ?? []))) {
      const text = seen.size < MOST_ALERTS && textIn(alert);
      if (text) seen.set(alert, text);
    }
  });
  observer.observe(document, { childList: true, subtree: true });
  return () => {
    observer.disconnect();
    const gone = [...seen].filter(([alert]) => !textIn(alert)).map(([, text]) => quote(text));
    return gone.length > 0 ? ` For a moment the page said ${gone.join(' and ')}.` : '';
  };
}
