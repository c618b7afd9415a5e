import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';

const EVERY_SITE = { origins: ['<all_urls>'] };

/** Shown while the browser withholds access to sites, which the user can do at any time. */
export function SiteAccessWarning() {
  const [hasAccess, setHasAccess] = useState(true);
  const { run, error } = useAction();

  useEffect(() => {
    const check = async () => setHasAccess(await browser.permissions.contains(EVERY_SITE));
    const changes = [browser.permissions.onAdded, browser.permissions.onRemoved];
    for (const change of changes) change.addListener(check);
    void check();
    return () => {
      for (const change of changes) change.removeListener(check);
    };
  }, []);

  if (hasAccess) return null;
  return (
    <Notice tone="warning">
      <div class="stack">
        <p>{error ?? t('accessWithheld')}</p>
        <div>
          <Button onClick={() => run(() => browser.permissions.request(EVERY_SITE))}>{t('accessRestore')}</Button>
        </div>
      </div>
    </Notice>
  );
}
