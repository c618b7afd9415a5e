// Signs that the page reacted, for gestures whose effect a view may not show.

import { searchIn } from '../dom/searches';
import { contains, isElement } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { HOVER_MARK } from './input/hover-styles';

const LOOKS = ['class', 'style', 'src', 'transform', 'viewBox', 'data-theme', 'data-state'];
/** Classes that any press brings, whether or not it does something. */
const POINTER_CLASS = /\S*(?:hover|focus|ripple|wave|mouse|pointer|keyboard|touch)\S*/gi;
const MOST_CANVASES = 3;
const THUMBNAIL = 64;

/** Runs `gesture`, and also tells whether anything was redrawn meanwhile. */
export async function watchingRedraws<Result>(
  near: Element,
  gesture: () => Promise<Result>,
): Promise<[Result, boolean]> {
  const picture = pictureOf(near);
  let hasMutated = false;
  const note = (records: MutationRecord[]) => {
    hasMutated ||= records.some(({ attributeName }) => attributeName !== HOVER_MARK && attributeName !== 'class');
  };
  const observer = new MutationObserver(note);
  for (const root of new Set([document, near.getRootNode()]))
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  try {
    const result = await gesture();
    note(observer.takeRecords());
    return [result, hasMutated || picture !== pictureOf(near)];
  } finally {
    observer.disconnect();
  }
}

/** A small copy is quick to make, and may miss a thin line. */
function pictureOf(element: Element, size?: number): string {
  if (!(element instanceof HTMLCanvasElement)) return '';
  try {
    if (!size) return element.toDataURL();
    const copy = Object.assign(document.createElement('canvas'), { width: size, height: size });
    copy.getContext('2d')?.drawImage(element, 0, 0, size, size);
    return copy.toDataURL();
  } catch {
    // A canvas that has drawn another origin's image cannot be read.
    return '';
  }
}

/**
 * Returns a function that stops watching, and tells whether the page looks different in a way that a view leaves out:
 * a colour, a picture, a place, or how far a box is scrolled.
 */
export function watchForNewLooks(near: Element): () => boolean {
  const earlier = new Map<Element, Map<string, string | null>>();
  const added: Element[] = [];
  const thumbnails = thumbnailsOfCanvases();
  const watch = new AbortController();
  let [isDuringInput, hasScrolled] = [true, false];
  const observer = new MutationObserver((records) => {
    for (const { target, attributeName, oldValue, addedNodes } of records) {
      const element = target as Element;
      // What changes later and elsewhere may be an animation of the page's own.
      if (isDuringInput) added.push(...[...addedNodes].filter(isElement));
      if (!attributeName || !(isDuringInput || contains(near, element) || contains(element, near))) continue;
      earlier.set(element, new Map([[attributeName, oldValue], ...(earlier.get(element) ?? [])]));
    }
  });
  setTimeout(() => (isDuringInput = false));
  for (const root of new Set([document, near.getRootNode()])) {
    observer.observe(root, { subtree: true, childList: true, attributeFilter: LOOKS, attributeOldValue: true });
    root.addEventListener('scroll', ({ target }) => (hasScrolled ||= target !== document), {
      capture: true,
      signal: watch.signal,
    });
  }
  return () => {
    observer.disconnect();
    watch.abort();
    const lookIn = (value: string | null) => (value ?? '').replace(POINTER_CLASS, '').replace(/\s/g, '');
    const isRestyled = [...earlier].some(
      ([element, values]) =>
        element.checkVisibility() &&
        [...values].some(([name, was]) => lookIn(was) !== lookIn(element.getAttribute(name))),
    );
    const isNewPicture = (element: Element) =>
      !element.textContent.trim() && !contains(near, element) && isVisible(element);
    return isRestyled || added.some(isNewPicture) || hasScrolled || thumbnails !== thumbnailsOfCanvases();
  };
}

function thumbnailsOfCanvases(): string {
  const canvases = searchIn<HTMLCanvasElement>(document, 'canvas').filter((each) => each.clientHeight > THUMBNAIL);
  return canvases
    .slice(0, MOST_CANVASES)
    .map((canvas) => pictureOf(canvas, THUMBNAIL))
    .join();
}
