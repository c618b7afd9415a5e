import type { SettingsView } from '../../utils/protocol/commands';
import { saveSettings } from '../client/settings';
import { t } from '../i18n';
import { TextList } from './lists';

export function SiteSettings({ view: { settings } }: { view: SettingsView }) {
  return (
    <>
      <TextList
        label={t('sitesGranted')}
        hint={t('sitesGrantedHint')}
        example="example.com"
        holdsSites
        entries={settings.grantedSites}
        onSave={(grantedSites) => saveSettings({ grantedSites })}
      />
      <TextList
        label={t('sitesBlocked')}
        hint={t('sitesBlockedHint')}
        example="bank.example"
        holdsSites
        entries={settings.blockedSites}
        onSave={(blockedSites) => saveSettings({ blockedSites })}
      />
      <TextList
        label={t('sitesEndpoints')}
        hint={t('sitesEndpointsHint')}
        entries={settings.readingEndpoints}
        onSave={(readingEndpoints) => saveSettings({ readingEndpoints })}
      />
    </>
  );
}
