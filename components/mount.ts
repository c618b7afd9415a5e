import { type ComponentChild, render } from 'preact';
import { t } from './i18n';
import './styles/base.css';

export function mount(view: ComponentChild): void {
  document.documentElement.lang = t('language');
  render(view, document.body);
}
