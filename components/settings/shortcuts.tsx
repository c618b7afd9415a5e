import { useEffect, useState } from 'preact/hooks';
import browser, { type Commands } from 'webextension-polyfill';
import { Button } from '../controls/button';
import { t } from '../i18n';

function openShortcutSettings(): Promise<unknown> {
  if (import.meta.env.FIREFOX) return browser.commands.openShortcutSettings();
  return browser.tabs.create({ url: 'chrome://extensions/shortcuts' });
}

/** Asked of the browser, since it drops a suggested key that is taken and lets the user choose others. */
export function ShortcutSettings() {
  const [commands, setCommands] = useState<Commands.Command[]>([]);

  useEffect(() => {
    const load = async () => setCommands(await browser.commands.getAll());
    void load();
    window.addEventListener('focus', load);
    return () => window.removeEventListener('focus', load);
  }, []);

  return (
    <>
      <ul class="entries">
        {commands.map(({ name, description, shortcut }) => (
          <li key={name} class="entry">
            {/* Chrome gives no description for the command that opens the popup. */}
            <span>{description || t('commandQuickTask')}</span>
            {shortcut ? <kbd>{shortcut}</kbd> : <span class="hint">{t('shortcutUnset')}</span>}
          </li>
        ))}
      </ul>
      <div>
        <Button onClick={openShortcutSettings}>{t('shortcutsChange')}</Button>
      </div>
    </>
  );
}
