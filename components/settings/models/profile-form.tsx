import { Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Preset, Profile } from '../../../utils/protocol/profiles';
import { sendCommand } from '../../client/commands';
import { loadSettings } from '../../client/settings';
import { Button, IconButton } from '../../controls/button';
import { useDeletion } from '../../controls/confirm';
import { TextField } from '../../controls/fields';
import { Form } from '../../controls/form';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { localize, t } from '../../i18n';
import { ModelField } from './model-field';
import { Overrides } from './overrides';
import { ProviderField } from './provider-field';
import { useTest } from './use-test';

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

const isSameConnection = (profile: Profile, saved: Profile | undefined): boolean =>
  (['protocol', 'baseUrl', 'model'] as const).every((part) => profile[part] === saved?.[part]);

export function ProfileForm({ presets, saved, hasKey, canCancel, onClose }: Props) {
  const firstChoice = presets.find(({ kind }) => kind === 'builtin') ?? presets[0];
  const [profile, setProfile] = useState(() => saved ?? profileFrom(firstChoice, crypto.randomUUID()));
  const [key, setKey] = useState('');
  const [hasTriedToSave, setTriedToSave] = useState(false);
  const saving = useAction();

  const kind = presets.find(({ id }) => id === profile.provider)?.kind;
  const keepsKey = hasKey && profile.baseUrl === saved?.baseUrl;
  const draft = { profile, key: key || undefined };
  const { test, isTesting, verdict } = useTest(draft);
  const deletion = useDeletion(t('modelDeleteAsk'), () =>
    commit(() => sendCommand('deleteProfile', { id: profile.id })),
  );

  function change(changes: Partial<Profile>) {
    setProfile((current) => ({ ...current, ...changes }));
  }

  function choose(preset: Preset) {
    setProfile(profileFrom(preset, profile.id));
    // A key typed for one provider must not be sent to the next.
    setKey('');
  }

  function commit(work: () => Promise<unknown>) {
    saving.run(async () => {
      await work();
      await loadSettings();
      onClose();
    });
  }

  // Editing a model is not choosing it.
  const save = () => commit(() => sendCommand('saveProfile', { ...draft, activate: !saved }));

  async function testAndSave() {
    // Testing the built-in model would download it.
    const needsTest =
      profile.protocol !== 'builtin' && !verdict?.ok && (key !== '' || !isSameConnection(profile, saved));
    setTriedToSave(needsTest);
    if (!needsTest || (await test())) save();
  }

  return (
    <Form class="stack profile-form" onSubmit={testAndSave}>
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
            onText={(baseUrl) => change({ baseUrl })}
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
            onText={setKey}
          />
          <ModelField key={profile.baseUrl} draft={draft} onChange={(model) => change({ model })} />
          <Overrides key={profile.provider} profile={profile} onChange={change} />
        </>
      )}
      <Notice tone="info">{isTesting && t('modelTesting')}</Notice>
      <Notice tone={verdict?.ok ? 'success' : 'error'}>{verdict && localize(verdict.localized)}</Notice>
      <Notice tone="error">{saving.error}</Notice>
      <div class="row">
        <Button type="submit" look="primary" disabled={saving.pending || isTesting}>
          {t('save')}
        </Button>
        <Button disabled={isTesting} onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && test()}>
          {t('modelTest')}
        </Button>
        {hasTriedToSave && (isTesting || verdict?.ok === false) && (
          <Button onClick={save}>{t('modelSaveAnyway')}</Button>
        )}
        {canCancel && (
          <Button look="quiet" onClick={onClose}>
            {t('modelCancel')}
          </Button>
        )}
        {saved && (
          <span class="last-action">
            <IconButton icon={Trash2} label={t('modelDelete')} onClick={deletion.ask} />
          </span>
        )}
      </div>
      {deletion.view}
    </Form>
  );
}
