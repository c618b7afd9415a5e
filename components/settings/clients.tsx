import { useEffect, useState } from 'preact/hooks';
import browser, { type Permissions } from 'webextension-polyfill';
import type { ClientsView } from '../../utils/protocol/clients';
import type { SettingsView } from '../../utils/protocol/commands';
import { sendCommand } from '../client/commands';
import { Choice } from '../controls/fields';
import { Notice } from '../controls/notice';
import { t } from '../i18n';
import { Entry } from './lists';
import { useSave } from './section';

const NATIVE_MESSAGING: Permissions.Permissions = { permissions: ['nativeMessaging'] };
/** Chrome's id depends on where the extension was loaded from. */
const INSTALL = `errand mcp install${import.meta.env.FIREFOX ? '' : ` --extension-id ${browser.runtime.id}`}`;

/** The switch is the permission itself, so that the browser enforces it. */
export function ClientSettings({ view }: { view: SettingsView }) {
  const save = useSave();
  const [clients, setClients] = useState<ClientsView>();
  const load = async () => setClients(await sendCommand('getClients', {}));

  useEffect(() => {
    // The page already says so when the background cannot be reached.
    const reload = () => load().catch(() => undefined);
    void reload();
    // The user comes back from the terminal in which they installed the host.
    window.addEventListener('focus', reload);
    return () => window.removeEventListener('focus', reload);
  }, [view]);

  // Firefox grants a permission only in the very turn of the click.
  const turn = (isOn: boolean) => {
    const change = isOn ? browser.permissions.request(NATIVE_MESSAGING) : browser.permissions.remove(NATIVE_MESSAGING);
    return save(() => change.finally(load));
  };

  if (!clients) return null;
  return (
    <>
      <Choice
        type="checkbox"
        name="clients"
        label={t('clientsSwitch')}
        hint={t('clientsHint')}
        checked={clients.isOn}
        onChange={(event) => turn(event.currentTarget.checked)}
      />
      {clients.problem && (
        <Notice tone="warning">
          <div class="stack">
            <p>{t('clientsNoHost')}</p>
            <code class="verbatim">{INSTALL}</code>
            <p class="hint">{t('clientsInCheckout')}</p>
            <p class="hint">{clients.problem}</p>
          </div>
        </Notice>
      )}
      {clients.isOn && !clients.problem && (
        <p role="status">{t(clients.isStarting ? 'clientsStarting' : 'clientsReady')}</p>
      )}
      {clients.allowed.length > 0 && (
        <fieldset class="text-list">
          <legend>{t('clientsAllowed')}</legend>
          <ul class="entries">
            {clients.allowed.map((name) => (
              <Entry key={name} name={name} onRemove={() => sendCommand('forgetClient', { name })}>
                <span>{name}</span>
              </Entry>
            ))}
          </ul>
        </fieldset>
      )}
    </>
  );
}
