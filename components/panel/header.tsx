import { Settings, SquarePen } from 'lucide-preact';
import browser from 'webextension-polyfill';
import { sendCommand } from '../client/commands';
import { saveSettings, settingsView } from '../client/settings';
import type { OwnWindow } from '../client/window';
import { focusTaskBox } from '../composer/focus';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';

export function Header({ own }: { own: OwnWindow }) {
  const { run, error } = useAction();
  const { id, running, cards } = own.conversation;
  const { profiles = [], activeProfile } = settingsView.value?.settings ?? {};

  async function startOver(): Promise<void> {
    await sendCommand('startOver', { windowId: own.id });
    focusTaskBox();
  }

  return (
    <header class="panel-header">
      <h1 class="unseen">Errand</h1>
      {profiles.length > 0 && (
        <select
          class="picker"
          aria-label={t('sectionModel')}
          value={activeProfile}
          onChange={({ currentTarget: { value } }) => run(() => saveSettings({ activeProfile: value }))}
        >
          {profiles.map((profile) => (
            <option key={profile.id} value={profile.id}>
              {profile.name || profile.model}
            </option>
          ))}
        </select>
      )}
      <span class="spacer" />
      <IconButton
        icon={SquarePen}
        label={t('newConversation')}
        // A run or a card that the panel turned away from could no longer be stopped or answered.
        disabled={!id.value || running.value || cards.value.length > 0}
        onClick={() => run(startOver)}
      />
      <IconButton icon={Settings} label={t('settings')} onClick={() => browser.runtime.openOptionsPage()} />
      <Notice tone="error">{error}</Notice>
    </header>
  );
}
