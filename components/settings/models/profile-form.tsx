import { Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Preset, Profile } from '../../../utils/protocol/profiles';
import type { UserText } from '../../../utils/protocol/user-text';
import { sendCommand } from '../../client/commands';
import { loadSettings } from '../../client/settings';
import { Button, IconButton } from '../../controls/button';
import { TextField } from '../../controls/fields';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { localize, t } from '../../i18n';
import { ModelField } from './model-field';
import { Overrides } from './overrides';
import { ProviderField } from './provider-field';

interface Props {
  presets: Preset[];
  /** The profile to edit; without one, a new one is made. */
  saved: Profile | undefined;
  hasKey: boolean;
  canCancel: boolean;
  onClose(): void;
}

function profileFrom(preset: Preset | undefined, id: string): Profile {
  const { id: provider = 'custom', name = '', protocol = 'chat', baseUrl = '', model = '' } = preset ?? {};
  return { id, name, provider, protocol, baseUrl, model };
}

export function ProfileForm({ presets, saved, hasKey, canCancel, onClose }: Props) {
  const firstChoice = presets.find(({ kind }) => kind === 'builtin') ?? presets[0];
  const [profile, setProfile] = useState(() => saved ?? profileFrom(firstChoice, crypto.randomUUID()));
  const [key, setKey] = useState('');
  const [verdict, setVerdict] = useState<{ ok: boolean; localized: UserText }>();
  const saving = useAction();
  const testing = useAction();

  const kind = presets.find(({ id }) => id === profile.provider)?.kind;
  const keepsKey = hasKey && profile.baseUrl === saved?.baseUrl;
  const draft = { profile, key: key || undefined };

  function change(changes: Partial<Profile>) {
    setProfile((current) => ({ ...current, ...changes }));
    setVerdict(undefined);
  }

  function choose(preset: Preset) {
    setProfile(profileFrom(preset, profile.id));
    // A key typed for one provider must not be sent to the next.
    setKey('');
    setVerdict(undefined);
  }

  function test(form: HTMLFormElement | null) {
    if (!form?.reportValidity()) return;
    setVerdict(undefined);
    testing.run(async () => setVerdict(await sendCommand('testProfile', draft)));
  }

  function commit(work: () => Promise<unknown>) {
    saving.run(async () => {
      await work();
      await loadSettings();
      onClose();
    });
  }

  function save(event: Event) {
    event.preventDefault();
    commit(() => sendCommand('saveProfile', draft));
  }

  return (
    <form class="stack profile-form" onSubmit={save}>
      <ProviderField presets={presets} provider={profile.provider} onChoose={choose} />
      {profile.protocol === 'builtin' ? (
        <p class="hint">{t('modelBuiltInHint')}</p>
      ) : (
        <>
          <TextField
            label={t('modelAddress')}
            name="baseUrl"
            required
            spellcheck={false}
            placeholder={profile.provider === 'azure' ? 'https://NAME.openai.azure.com' : 'https://example.com/v1'}
            value={profile.baseUrl}
            onInput={({ currentTarget }) => change({ baseUrl: currentTarget.value })}
          />
          <TextField
            label={t(kind === 'hosted' ? 'modelKey' : 'modelKeyOptional')}
            hint={t('modelKeyHint')}
            name="key"
            type="password"
            autocomplete="off"
            required={kind === 'hosted' && !keepsKey}
            placeholder={keepsKey ? t('modelKeySaved') : ''}
            value={key}
            onInput={({ currentTarget }) => setKey(currentTarget.value)}
          />
          <ModelField key={profile.baseUrl} draft={draft} onChange={(model) => change({ model })} />
          <Overrides key={profile.provider} profile={profile} onChange={change} />
        </>
      )}
      <Notice tone="info">{testing.pending && t('modelTesting')}</Notice>
      <Notice tone={verdict?.ok ? 'success' : 'error'}>{verdict && localize(verdict.localized)}</Notice>
      <Notice tone="error">{saving.error ?? testing.error}</Notice>
      <div class="row">
        <Button type="submit" look="primary" disabled={saving.pending}>
          {t('save')}
        </Button>
        <Button disabled={testing.pending} onClick={({ currentTarget }) => test(currentTarget.form)}>
          {t('modelTest')}
        </Button>
        {canCancel && (
          <Button look="quiet" onClick={onClose}>
            {t('modelCancel')}
          </Button>
        )}
        {saved && (
          <span class="last-action">
            <IconButton
              icon={Trash2}
              label={t('modelDelete')}
              onClick={() => commit(() => sendCommand('deleteProfile', { id: saved.id }))}
            />
          </span>
        )}
      </div>
    </form>
  );
}
