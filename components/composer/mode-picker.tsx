import { type Mode, modeSchema } from '../../utils/protocol/settings';
import { saveSettings, settingsView } from '../client/settings';
import type { Action } from '../controls/use-action';
import { type MessageKey, t } from '../i18n';

export const MODES: Record<Mode, { name: MessageKey; hint: MessageKey }> = {
  'read-only': { name: 'modeReadOnly', hint: 'modeReadOnlyHint' },
  normal: { name: 'modeNormal', hint: 'modeNormalHint' },
  ask: { name: 'modeAsk', hint: 'modeAskHint' },
};

export function ModePicker({ action }: { action: Action }) {
  const mode = settingsView.value?.settings.mode;
  if (!mode) return null;
  return (
    <select
      class="picker"
      aria-label={t('mode')}
      title={t(MODES[mode].hint)}
      value={mode}
      onChange={({ currentTarget: { value } }) => action.run(() => saveSettings({ mode: modeSchema.parse(value) }))}
    >
      {modeSchema.options.map((option) => (
        <option key={option} value={option}>
          {t(MODES[option].name)}
        </option>
      ))}
    </select>
  );
}
