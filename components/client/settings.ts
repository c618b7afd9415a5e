import { signal } from '@preact/signals';
import type { SettingsView } from '../../utils/protocol/commands';
import type { Settings } from '../../utils/protocol/settings';
import { sendCommand } from './commands';

/** This page's copy of the settings; undefined until it has loaded. */
export const settingsView = signal<SettingsView | undefined>(undefined);

export async function loadSettings(): Promise<void> {
  settingsView.value = await sendCommand('getSettings', {});
}

export async function saveSettings(changes: Partial<Settings>): Promise<void> {
  settingsView.value = await sendCommand('saveSettings', { changes });
}
