// Where a tab goes, and what its pages say on the way.
import { pageLoad } from '../../lib/page-load';
import type { Sighting } from '../../protocol/teaching';
import { maskAddress } from '../dom/secrets';

const address = () => maskAddress(location.href);

export function watchJourney(report: (sighting: Sighting) => void, isNew: boolean, signal: AbortSignal): void {
  let by: 'back' | 'forward' | undefined;

  function onShow({ isTrusted, persisted }: PageTransitionEvent): void {
    if (isTrusted && persisted) report({ kind: 'arrived', url: address(), by: 'history', wasRedirected: false });
  }

  // The address bar, a bookmark and the reload button fire no such event: that is how they are told from a link.
  function onNavigate({ isTrusted, navigationType, userInitiated, destination, downloadRequest }: NavigateEvent): void {
    if (!isTrusted || downloadRequest !== null) return;
    const isByButton = navigationType === 'traverse' && userInitiated;
    const way = destination.index < (navigation.currentEntry?.index ?? 0) ? 'back' : 'forward';
    by = isByButton ? way : undefined;
    if (!isByButton && !destination.sameDocument) report({ kind: 'leaving' });
  }

  function onEntryChange({ isTrusted, navigationType }: NavigationCurrentEntryChangeEvent): void {
    if (isTrusted && navigationType)
      report({ kind: 'moved', url: address(), by: navigationType === 'replace' ? 'replacing' : by });
    by = undefined;
  }

  if (isNew) report(arrival());
  window.addEventListener('pageshow', onShow, { signal });
  // A document with an opaque origin may have none.
  if (!navigation) return;
  navigation.addEventListener('navigate', onNavigate, { signal });
  navigation.addEventListener('currententrychange', onEntryChange, { signal });
}

function arrival(): Sighting {
  const { type, redirectCount = 0, name = location.href } = pageLoad() ?? {};
  const byNavigating = document.referrer ? 'link' : 'address';
  return {
    kind: 'arrived',
    url: address(),
    by: type === 'back_forward' ? 'history' : type === 'reload' ? type : byNavigating,
    // An application of one page redirects by changing its address.
    wasRedirected: redirectCount > 0 || name !== location.href,
  };
}
