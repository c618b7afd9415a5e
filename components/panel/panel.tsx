import { useState } from 'preact/hooks';
import { WaitingCard } from '../cards/waiting-card';
import { savedRoutines } from '../client/routines';
import { settingsProblem, settingsView } from '../client/settings';
import type { OwnWindow } from '../client/window';
import { Composer } from '../composer/composer';
import { Draft } from '../composer/draft';
import { Notice } from '../controls/notice';
import { t } from '../i18n';
import { RoutineOffers } from '../routines/suggestions';
import { ModelSettings } from '../settings/models/model-settings';
import { SiteAccessWarning } from '../settings/site-access';
import { Timeline } from '../timeline/timeline';
import { Announcer } from './announcer';
import { Header } from './header';
import { Scroller } from './scroller';
import { RunStatus } from './status';
import { Greeting, Welcome } from './welcome';
import './panel.css';

export function Panel({ own }: { own: OwnWindow }) {
  const [draft] = useState(() => new Draft());
  const [sentCount, setSentCount] = useState(0);
  const { conversation } = own;
  const id = conversation.id.value;
  const view = settingsView.value;
  const isEmpty = conversation.loaded.value && !id;
  const needsSetUp = isEmpty && view?.settings.profiles.length === 0;

  async function send(): Promise<void> {
    await draft.send(own, id);
    setSentCount(sentCount + 1);
  }

  return (
    <div class="panel">
      <Header own={own} />
      <main>
        {needsSetUp && (
          <Greeting title="setUpTitle">
            <p>{t('setUpIntro')}</p>
            <ModelSettings view={view} />
          </Greeting>
        )}
        {isEmpty && view && !needsSetUp && <Welcome draft={draft} />}
        {id && (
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
            <Composer own={own} draft={draft} onSend={send} />
          </div>
        )}
        <Announcer conversation={conversation} />
      </main>
    </div>
  );
}
