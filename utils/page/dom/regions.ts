// The parts of a page that stand apart from its content.

import type { CachedElement } from './cached-element';
import { matches } from './members';
import { DIALOGS } from './rows';

export const NOTICES = `${DIALOGS}, output, [role=alert], [role=status], [aria-live]:not([aria-live=off]), [aria-invalid=true], .error, .alert, .toast, .notice`;

const CONTENT = `main, article, table, [role=main], [role=grid], ${NOTICES}`;
const LANDMARKS =
  'header, nav, aside, footer, [role=banner], [role=navigation], [role=menubar], [role=complementary], [role=contentinfo]';
/** What pages without landmarks call them. */
const LANDMARK_ID = /(?:header|footer|menu|nav|navigation|bar)$/i;

/** Whether the element is in the navigation, header, sidebar or footer that a site puts around each page. */
export const isSiteNavigation = (cached: CachedElement): boolean =>
  cached.cache.once(regionOf, cached) === 'navigation';

function regionOf({ element, parent, cache }: CachedElement): 'content' | 'navigation' | undefined {
  const around = parent && cache.once(regionOf, parent);
  if (around === 'content' || matches(element, CONTENT)) return 'content';
  const isLandmark = matches(element, LANDMARKS) || LANDMARK_ID.test(element.getAttribute('id') ?? '');
  return isLandmark ? 'navigation' : around;
}
