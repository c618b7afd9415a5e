import { followSettings } from '../../components/client/settings';
import { t } from '../../components/i18n';
import { mount } from '../../components/mount';
import { SettingsPage } from '../../components/settings/settings-page';

document.title = t('settingsTitle');
followSettings();
mount(<SettingsPage />);
