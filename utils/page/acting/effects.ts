// Signs that the page reacted, for gestures whose effect a view may not show.

import { HOVER_MARK } from './input/hover-styles';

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

function pictureOf(element: Element): string {
  try {
    return element instanceof HTMLCanvasElement ? element.toDataURL() : '';
  } catch {
    // A canvas that has drawn another origin's image cannot be read.
    return '';
  }
}
