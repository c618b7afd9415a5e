import { type ComponentChild, render } from 'preact';
import { t } from './i18n';
import { loadEnglish } from './said';
import './styles/base.css';

export async function mount(view: ComponentChild): Promise<void> {
  document.documentElement.lang = t('language');
  if (t('language') !== 'en') await loadEnglish();
  render(view, document.body);
}
