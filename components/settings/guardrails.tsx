import type { SettingsView } from '../../utils/protocol/commands';
import { type Guardrails, MAX_SCOPE_LENGTH } from '../../utils/protocol/settings';
import { saveSettings } from '../client/settings';
import { Choice, Select } from '../controls/fields';
import { t } from '../i18n';
import { checkBlockedWords } from './blocked-words';
import { TextList } from './lists';
import { nameAmong } from './models/names';
import { SavedArea } from './saved-field';
import { useSave } from './section';

export function GuardrailSettings({ view }: { view: SettingsView }) {
  const { guardrails, profiles } = view.settings;
  const save = useSave();
  const change = (changes: Partial<Guardrails>) => saveSettings({ guardrails: { ...guardrails, ...changes } });
  const checkbox = (check: 'checkTask' | 'checkActions', label: string) => {
    const isOn = guardrails[check];
    return (
      <Choice type="checkbox" label={label} checked={isOn} onChange={() => save(() => change({ [check]: !isOn }))} />
    );
  };
  return (
    <>
      <TextList
        label={t('guardPatterns')}
        hint={t('guardPatternsHint')}
        example={t('guardPatternsExample')}
        entries={guardrails.blockedPatterns}
        check={checkBlockedWords}
        onSave={(blockedPatterns) => change({ blockedPatterns })}
      />
      <Select
        label={t('guardModel')}
        hint={t('guardModelHint')}
        value={guardrails.profile ?? ''}
        onChange={({ currentTarget: { value } }) => save(() => change({ profile: value || undefined }))}
      >
        <option value="">{t('guardOff')}</option>
        {profiles.map((profile) => (
          <option key={profile.id} value={profile.id}>
            {nameAmong(profiles, profile)}
          </option>
        ))}
      </Select>
      {guardrails.profile && (
        <>
          {checkbox('checkTask', t('guardTask'))}
          {checkbox('checkActions', t('guardActions'))}
          <SavedArea
            label={t('guardScope')}
            rows={2}
            maxLength={MAX_SCOPE_LENGTH}
            saved={guardrails.scope}
            onSave={(scope) => change({ scope })}
          />
        </>
      )}
    </>
  );
}
