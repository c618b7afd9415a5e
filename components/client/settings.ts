import { signal } from '@preact/signals';
import { explain } from '../../utils/i18n/messages';
import type { SettingsView } from '../../utils/protocol/commands';
import type { Settings } from '../../utils/protocol/settings';
import { SETTINGS_CHANNEL } from '../../utils/protocol/updates';
import { localize } from '../i18n';
import { sendCommand } from './commands';
import { loadRoutines } from './routines';

/** This page's copy of the settings; undefined until it has loaded. */
export const settingsView = signal<SettingsView | undefined>(undefined);
/** Why the settings could not be loaded. */
export const settingsProblem = signal<string | undefined>(undefined);

export async function loadSettings(): Promise<void> {
  settingsView.value = await sendCommand('getSettings', {});
}

export async function saveSettings(changes: Partial<Settings>): Promise<void> {
  settingsView.value = await sendCommand('saveSettings', { changes });
}

/** Loads the settings and routines now, and again whenever another page or a run changes them. */
export function followSettings(): void {
  async function reload(): Promise<void> {
    settingsProblem.value = await Promise.all([loadSettings(), loadRoutines()]).then(
      () => undefined,
      (error) => localize(explain(error)),
    );
  }

  new BroadcastChannel(SETTINGS_CHANNEL).onmessage = reload;
  void reload();
}
