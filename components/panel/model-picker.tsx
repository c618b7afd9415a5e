import type { Conversation } from '../client/conversation';
import { saveSettings, settingsView } from '../client/settings';
import type { Action } from '../controls/use-action';
import { t } from '../i18n';
import { fullNameOf, nameAmong } from '../settings/models/names';

/** A run keeps the model that it began with, so that one is shown while it lasts, whatever is chosen elsewhere. */
export function ModelPicker({ conversation, action }: { conversation: Conversation; action: Action }) {
  const { profiles = [], activeProfile } = settingsView.value?.settings ?? {};
  const inUse = conversation.live.value.profile;
  if (!inUse && profiles.length === 0) return null;
  const choices = profiles.filter(({ id, model }) => !inUse || (id === inUse.id && model === inUse.model));
  return (
    <select
      class="picker"
      aria-label={t('sectionModel')}
      title={inUse && t('modelFixed')}
      disabled={inUse !== undefined}
      value={inUse?.id ?? activeProfile}
      onChange={({ currentTarget: { value } }) => action.run(() => saveSettings({ activeProfile: value }))}
    >
      {inUse && choices.length === 0 && <option value={inUse.id}>{fullNameOf(inUse)}</option>}
      {choices.map((profile) => (
        <option key={profile.id} value={profile.id}>
          {nameAmong(profiles, profile)}
        </option>
      ))}
    </select>
  );
}
