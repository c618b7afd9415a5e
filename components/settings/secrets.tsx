import type { SettingsView } from '../../utils/protocol/commands';
import type { SecretLabel } from '../../utils/protocol/settings';
import { sendCommand } from '../client/commands';
import { settingsView } from '../client/settings';
import { TextField } from '../controls/fields';
import { t } from '../i18n';
import { AddForm, Entry } from './lists';

async function addSecret(field: (name: string) => string): Promise<void> {
  const secret = { site: field('site'), name: field('name'), value: field('value') };
  settingsView.value = await sendCommand('saveSecret', secret);
}

async function removeSecret(label: SecretLabel): Promise<void> {
  settingsView.value = await sendCommand('deleteSecret', label);
}

export function SecretSettings({ view }: { view: SettingsView }) {
  return (
    <>
      <p class="hint">{t('secretsHint')}</p>
      <ul class="entries">
        {view.secrets.map(({ site, name }) => (
          <Entry
            key={`${site} ${name}`}
            name={`${name} (${site})`}
            question={t('secretDeleteAsk')}
            onRemove={() => removeSecret({ site, name })}
          >
            <span>
              <code>{`{{${name}}}`}</code> <span class="hint">{site}</span>
            </span>
          </Entry>
        ))}
      </ul>
      <AddForm siteField="site" onAdd={addSecret}>
        <TextField name="site" label={t('factSite')} placeholder="example.com" required />
        <TextField
          name="name"
          label={t('secretName')}
          placeholder="password"
          title={t('secretNameRule')}
          pattern="[\w\-]{1,40}"
          required
        />
        <TextField
          name="value"
          type="password"
          label={t('secretValue')}
          autocomplete="new-password"
          minLength={4}
          required
        />
      </AddForm>
    </>
  );
}
