import type { FunctionComponent } from 'preact';
import type { SettingsView } from '../../utils/protocol/commands';
import { settingsProblem, settingsView } from '../client/settings';
import { Notice } from '../controls/notice';
import { type MessageKey, t } from '../i18n';
import { WatchSettings } from '../watches/watch-settings';
import { ApprovalSettings } from './approvals';
import { ClientSettings } from './clients';
import { FirstSteps } from './first-steps';
import { GuardrailSettings } from './guardrails';
import { HistorySettings } from './history';
import { LimitSettings } from './limits';
import { MemorySettings } from './memory';
import { ModelSettings } from './models/model-settings';
import { PermissionReasons } from './permissions';
import { RoutineSettings } from './routines/routine-settings';
import { SearchSettings } from './search';
import { SecretSettings } from './secrets';
import { Section } from './section';
import { ShortcutSettings } from './shortcuts';
import { SiteAccessWarning } from './site-access';
import { SiteSettings } from './sites';
import './settings.css';

const SECTIONS: [MessageKey, FunctionComponent<{ view: SettingsView }>][] = [
  ['sectionModel', ModelSettings],
  ['sectionRoutines', RoutineSettings],
  ['sectionWatches', WatchSettings],
  ['sectionApprovals', ApprovalSettings],
  ['sectionLimits', LimitSettings],
  ['sectionSites', SiteSettings],
  ['sectionSecrets', SecretSettings],
  ['sectionClients', ClientSettings],
  ['sectionGuardrails', GuardrailSettings],
  ['sectionMemory', MemorySettings],
  ['sectionSearch', SearchSettings],
  ['history', HistorySettings],
  ['sectionShortcuts', ShortcutSettings],
  ['sectionPermissions', PermissionReasons],
];

export function SettingsPage() {
  const view = settingsView.value;
  return (
    <div class="settings">
      <header>
        <h1>
          <img src="/icon/icon.svg" alt="" width={28} height={28} />
          {t('settings')}
        </h1>
        <nav>
          {SECTIONS.map(([title]) => (
            <a key={title} href={`#${title}`}>
              {t(title)}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <Notice tone="error">{settingsProblem.value}</Notice>
        <SiteAccessWarning />
        {view && <FirstSteps view={view} />}
        {view &&
          SECTIONS.map(([title, Content]) => (
            <Section key={title} title={title}>
              <Content view={view} />
            </Section>
          ))}
      </main>
    </div>
  );
}
