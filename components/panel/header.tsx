import { History, Settings, SquarePen } from 'lucide-preact';
import browser from 'webextension-polyfill';
import { sendCommand } from '../client/commands';
import { saveSettings, settingsView } from '../client/settings';
import type { OwnWindow } from '../client/window';
import { focusTaskBox } from '../composer/focus';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { RecordButton } from '../routines/teaching';

interface Props {
  own: OwnWindow;
  isInHistory: boolean;
  showHistory(isShown: boolean): void;
}

export function Header({ own, isInHistory, showHistory }: Props) {
  const { run, error } = useAction();
  const { id, running, cards } = own.conversation;
  const { profiles = [], activeProfile } = settingsView.value?.settings ?? {};

  async function startOver(): Promise<void> {
    await sendCommand('startOver', { windowId: own.id });
    showHistory(false);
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
      <RecordButton own={own} />
      <IconButton
        icon={SquarePen}
        label={t('newConversation')}
        // A run or a card should not slip out of sight by one click.
        disabled={(!id.value && !isInHistory) || running.value || cards.value.length > 0}
        onClick={() => run(startOver)}
      />
      <IconButton
        icon={History}
        label={t('history')}
        aria-pressed={isInHistory}
        onClick={() => showHistory(!isInHistory)}
      />
      <IconButton icon={Settings} label={t('settings')} onClick={() => browser.runtime.openOptionsPage()} />
      <Notice tone="error">{error}</Notice>
    </header>
  );
}
