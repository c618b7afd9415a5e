import type { SettingsView } from '../../utils/protocol/commands';
import { modeSchema } from '../../utils/protocol/settings';
import { saveSettings } from '../client/settings';
import { MODES } from '../composer/mode-picker';
import { Choice } from '../controls/fields';
import { t } from '../i18n';
import { useSave } from './section';

export function ApprovalSettings({ view }: { view: SettingsView }) {
  const save = useSave();
  return (
    <fieldset class="stack" aria-label={t('mode')}>
      {modeSchema.options.map((mode) => (
        <Choice
          key={mode}
          type="radio"
          name="mode"
          label={t(MODES[mode].name)}
          hint={t(MODES[mode].hint)}
          checked={view.settings.mode === mode}
          onChange={() => save(() => saveSettings({ mode }))}
        />
      ))}
    </fieldset>
  );
}
