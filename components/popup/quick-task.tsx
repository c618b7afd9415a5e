import { PanelRight } from 'lucide-preact';
import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { openPanel } from '../../utils/lib/side-panel';
import { unsentKey } from '../../utils/protocol/updates';
import { WaitingCard } from '../cards/waiting-card';
import { routineNamedBy } from '../client/routines';
import { settingsView } from '../client/settings';
import type { OwnWindow } from '../client/window';
import { Composer } from '../composer/composer';
import { Draft } from '../composer/draft';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { t } from '../i18n';
import { ActiveRuns } from '../panel/active-runs';
import { Announcer } from '../panel/announcer';
import { RunStatus } from '../panel/status';
import { SiteAccessWarning } from '../settings/site-access';
import './quick-task.css';

/** In Chrome the background does it, so that the panel gets the keyboard. */
const revealPanel = (windowId: number): Promise<unknown> =>
  import.meta.env.FIREFOX ? openPanel(windowId) : browser.runtime.sendMessage({ panelIn: windowId });

/** The toolbar's popup. Unlike Firefox's sidebar it gets the keyboard, so a waiting card is shown here too. */
export function QuickTask({ own }: { own: OwnWindow }) {
  const [draft] = useState(() => new Draft(unsentKey(own.id, 'popup')));
  const { conversation } = own;
  const isRunning = conversation.running.value;
  const needsSetUp = settingsView.value?.settings.profiles.length === 0;

  async function goToPanel(): Promise<void> {
    await revealPanel(own.id);
    window.close();
  }

  async function send(): Promise<void> {
    const sending = draft.send(own, isRunning ? conversation.id.value : undefined);
    // Chrome's panel closes the popup, and a refused task would be lost with it.
    // A routine's new tab closes it too, and then it would be too late to open the panel.
    if (!import.meta.env.FIREFOX && !routineNamedBy(draft.text.value)) await sending;
    await Promise.all([sending, revealPanel(own.id)]);
    window.close();
  }

  return (
    <main class="quick-task">
      <header>
        <img src="/icon/icon.svg" alt="" width={20} height={20} />
        <h1>Errand</h1>
        <span class="clipped hint">{!isRunning && own.activeTab.value?.title}</span>
        <IconButton icon={PanelRight} label={t('commandOpenPanel')} onClick={goToPanel} />
      </header>
      <ActiveRuns own={own} />
      <SiteAccessWarning />
      {needsSetUp && (
        <Notice tone="info">
          {t('setUpNeeded')}{' '}
          <button type="button" class="link" onClick={goToPanel}>
            {t('setUpTitle')}
          </button>
        </Notice>
      )}
      {isRunning && <RunStatus own={own} />}
      <WaitingCard conversation={conversation} />
      <Composer own={own} draft={draft} isQuick onSend={send} />
      <Announcer conversation={conversation} />
    </main>
  );
}
