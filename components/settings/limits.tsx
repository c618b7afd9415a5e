import type { SettingsView } from '../../utils/protocol/commands';
import type { Limits } from '../../utils/protocol/settings';
import { saveSettings } from '../client/settings';
import { type MessageKey, t } from '../i18n';
import { SavedField } from './saved-field';

const FIELDS: { limit: keyof Limits; label: MessageKey; step: number }[] = [
  { limit: 'steps', label: 'limitsSteps', step: 1 },
  { limit: 'minutes', label: 'limitsMinutes', step: 1 },
  { limit: 'tokens', label: 'limitsTokens', step: 1 },
  { limit: 'dollars', label: 'limitsDollars', step: 0.01 },
  { limit: 'dailyDollars', label: 'limitsDailyDollars', step: 0.01 },
];

export function LimitSettings({ view }: { view: SettingsView }) {
  const { limits } = view.settings;
  return (
    <>
      <p class="hint">{t('limitsHint')}</p>
      <div class="limits">
        {FIELDS.map(({ limit, label, step }) => (
          <SavedField
            key={limit}
            type="number"
            label={t(label)}
            required
            min={step}
            step={step}
            saved={String(limits[limit])}
            onSave={(text) => saveSettings({ limits: { ...limits, [limit]: Number(text) } })}
          />
        ))}
      </div>
    </>
  );
}
