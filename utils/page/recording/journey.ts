// Where a tab goes, and what its pages say on the way.
import { pageLoad } from '../../lib/page-load';
import type { Sighting } from '../../protocol/teaching';
import { maskAddress } from '../dom/secrets';

type Report = (sighting: Sighting) => void;

const address = () => maskAddress(location.href);

export function watchJourney(report: Report, isNew: boolean, signal: AbortSignal): void {
  if (isNew) report(arrival());
  window.addEventListener(
    'pageshow',
    ({ isTrusted, persisted }) =>
      isTrusted && persisted && report({ kind: 'arrived', url: address(), by: 'history', wasRedirected: false }),
    { signal },
  );

  let by: 'back' | 'forward' | undefined;
  // The address bar, a bookmark and the reload button fire no such event: that is how they are told from a link.
  navigation.addEventListener(
    'navigate',
    ({ isTrusted, navigationType, userInitiated, destination, downloadRequest }) => {
      if (!isTrusted || downloadRequest !== null) return;
      const isByButton = navigationType === 'traverse' && userInitiated;
      const way = destination.index < (navigation.currentEntry?.index ?? 0) ? 'back' : 'forward';
      by = isByButton ? way : undefined;
      if (!isByButton && !destination.sameDocument) report({ kind: 'leaving' });
    },
    { signal },
  );
  navigation.addEventListener(
    'currententrychange',
    ({ isTrusted, navigationType }) => {
      if (isTrusted && navigationType)
        report({ kind: 'moved', url: address(), by: navigationType === 'replace' ? 'replacing' : by });
      by = undefined;
    },
    { signal },
  );
}

function arrival(): Sighting {
  const load = pageLoad();
  const { type, redirectCount = 0, name = location.href } = load ?? {};
  const byNavigating = document.referrer ? 'link' : 'address';
  return {
    kind: 'arrived',
    url: address(),
    by: type === 'back_forward' ? 'history' : type === 'reload' ? type : byNavigating,
    // An application of one page redirects by changing its address.
    wasRedirected: redirectCount > 0 || name !== location.href,
  };
}
