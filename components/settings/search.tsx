import { Failure } from '../../utils/lib/failure';
import type { SettingsView } from '../../utils/protocol/commands';
import { settingsSchema } from '../../utils/protocol/settings';
import { saveSettings } from '../client/settings';
import { Button } from '../controls/button';
import { t } from '../i18n';
import { SavedField } from './saved-field';
import { useSave } from './section';

const ENGINES = {
  DuckDuckGo: 'https://html.duckduckgo.com/html/?q=%s',
  Google: 'https://www.google.com/search?q=%s',
  Bing: 'https://www.bing.com/search?q=%s',
  Baidu: 'https://www.baidu.com/s?wd=%s',
};

async function saveSearchUrl(searchUrl: string): Promise<void> {
  if (!settingsSchema.shape.searchUrl.safeParse(searchUrl).success) throw new Failure(t('errorSearchUrl'));
  await saveSettings({ searchUrl });
}

export function SearchSettings({ view }: { view: SettingsView }) {
  const { searchUrl } = view.settings;
  const save = useSave();
  return (
    <>
      <div class="row">
        {Object.entries(ENGINES).map(([name, url]) => (
          <Button key={name} aria-pressed={url === searchUrl} onClick={() => save(() => saveSearchUrl(url))}>
            {name}
          </Button>
        ))}
      </div>
      <SavedField label={t('searchUrl')} hint={t('searchUrlHint')} saved={searchUrl} onSave={saveSearchUrl} />
    </>
  );
}
