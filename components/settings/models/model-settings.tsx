import { Pencil, Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { SettingsView } from '../../../utils/protocol/commands';
import { sendCommand } from '../../client/commands';
import { saveSettings } from '../../client/settings';
import { Button, IconButton } from '../../controls/button';
import { Choice } from '../../controls/fields';
import { Notice } from '../../controls/notice';
import { useLoaded } from '../../controls/use-action';
import { t } from '../../i18n';
import { fullNameOf, nameAmong } from './names';
import { ProfileForm } from './profile-form';
import './model-settings.css';

const NEW = Symbol('a new profile');

/** The saved profiles, and a form for one of them. With none saved, it is the first-run set-up. */
export function ModelSettings({ view }: { view: SettingsView }) {
  const { profiles, activeProfile } = view.settings;
  const [presets, action] = useLoaded(async () => (await sendCommand('listPresets', {})).presets, []);
  const [editing, setEditing] = useState<string | typeof NEW>();

  if (!presets) return <Notice tone="error">{action.error}</Notice>;
  if (editing || profiles.length === 0) {
    const saved = profiles.find(({ id }) => id === editing);
    return (
      <ProfileForm
        presets={presets}
        saved={saved}
        hasKey={view.keyed.some((id) => id === editing)}
        canCancel={profiles.length > 0}
        onClose={() => setEditing((current) => (current === editing ? undefined : current))}
      />
    );
  }

  return (
    <div class="stack">
      <fieldset class="profiles">
        <legend class="unseen">{t('modelInUse')}</legend>
        {profiles.map((profile) => (
          <div class="profile" key={profile.id}>
            <Choice
              type="radio"
              name="active-profile"
              label={nameAmong(profiles, profile, fullNameOf)}
              hint={profile.baseUrl}
              checked={profile.id === activeProfile}
              onChange={() => action.run(() => saveSettings({ activeProfile: profile.id }))}
            />
            <IconButton
              icon={Pencil}
              label={t('modelEdit', nameAmong(profiles, profile))}
              onClick={() => setEditing(profile.id)}
            />
          </div>
        ))}
      </fieldset>
      <Notice tone="error">{action.error}</Notice>
      <div class="row">
        <Button icon={Plus} onClick={() => setEditing(NEW)}>
          {t('modelAdd')}
        </Button>
      </div>
    </div>
  );
}
