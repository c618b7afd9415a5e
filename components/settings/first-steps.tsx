import { useState } from 'preact/hooks';
import { openPanel } from '../../utils/lib/side-panel';
import type { SettingsView } from '../../utils/protocol/commands';
import { useWindowId } from '../client/window';
import { Notice } from '../controls/notice';
import { t } from '../i18n';

/** Leads someone who came here with no model on to their first task. */
export function FirstSteps({ view }: { view: SettingsView }) {
  const hasModel = view.settings.profiles.length > 0;
  const [hadModel] = useState(hasModel);
  const windowId = useWindowId();
  if (hadModel || windowId === undefined) return null;
  if (!hasModel) return <Notice tone="info">{t('setUpIntro')}</Notice>;
  return (
    <Notice tone="success">
      {t('setUpDone')}{' '}
      <button type="button" class="link" onClick={() => openPanel(windowId)}>
        {t('commandOpenPanel')}
      </button>
    </Notice>
  );
}
