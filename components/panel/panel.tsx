import { useEffect, useState } from 'preact/hooks';
import { unsentKey } from '../../utils/protocol/updates';
import { useBatchDraft } from '../batches/draft';
import { WaitingCard } from '../cards/waiting-card';
import { savedRoutines } from '../client/routines';
import { settingsProblem, settingsView } from '../client/settings';
import type { OwnWindow } from '../client/window';
import { Composer } from '../composer/composer';
import { Draft } from '../composer/draft';
import { focusTaskBoxOnceDrawn } from '../composer/focus';
import { takeOffers } from '../composer/offers';
import { Notice } from '../controls/notice';
import { History } from '../history/history';
import { t } from '../i18n';
import { RoutineOffers } from '../routines/suggestions';
import { isTeaching, Teaching } from '../routines/teaching';
import { ModelSettings } from '../settings/models/model-settings';
import { SiteAccessWarning } from '../settings/site-access';
import { Timeline } from '../timeline/timeline';
import { ActiveRuns } from './active-runs';
import { Announcer } from './announcer';
import { Header } from './header';
import { Scroller } from './scroller';
import { RunStatus } from './status';
import { Greeting, Welcome } from './welcome';
import './panel.css';

export function Panel({ own }: { own: OwnWindow }) {
  const [draft] = useState(() => new Draft(unsentKey(own.id, 'panel')));
  const [sentCount, setSentCount] = useState(0);
  const [isInHistory, showHistory] = useState(false);
  const batch = useBatchDraft(draft);
  const { conversation } = own;
  const id = conversation.id.value;
  const view = settingsView.value;
  const showsTask = !isInHistory && !isTeaching();
  const isEmpty = conversation.loaded.value && !id && showsTask;
  const needsSetUp = isEmpty && view?.settings.profiles.length === 0;

  function write(text: string): void {
    draft.text.value = [draft.text.value, text].filter(Boolean).join('\n');
    returnToTask();
  }

  function returnToTask(): void {
    showHistory(false);
    focusTaskBoxOnceDrawn();
  }

  useEffect(() => void draft.restored.then(() => takeOffers(own.id, write)), []);

  async function send(): Promise<void> {
    await (batch ? batch.send() : draft.send(own, id));
    setSentCount(sentCount + 1);
  }

  return (
    <div class="panel">
      <Header own={own} isInHistory={isInHistory} showHistory={showHistory} />
      <main>
        <ActiveRuns own={own} includesShown={isInHistory} onShown={returnToTask} />
        {isInHistory && <History own={own} onClose={returnToTask} />}
        {!isInHistory && <Teaching own={own} />}
        {needsSetUp && (
          <Greeting title="setUpTitle">
            <p>{t('setUpIntro')}</p>
            <ModelSettings view={view} />
          </Greeting>
        )}
        {isEmpty && view && !needsSetUp && <Welcome draft={draft} />}
        {id && showsTask && (
          <Scroller key={id} returnToEnd={sentCount}>
            <Timeline conversation={conversation} />
          </Scroller>
        )}
        {(!needsSetUp || savedRoutines.value.length > 0) && (
          <div class="column dock">
            <Notice tone="error">{settingsProblem.value}</Notice>
            <SiteAccessWarning />
            {conversation.running.value && <RunStatus own={own} />}
            <WaitingCard conversation={conversation} />
            {isEmpty && <RoutineOffers draft={draft} />}
            {showsTask && batch?.view}
            {showsTask && <Composer own={own} draft={draft} onSend={send} />}
          </div>
        )}
        <Announcer conversation={conversation} />
      </main>
    </div>
  );
}
