import { signal } from '@preact/signals';
import type { Routine, SavedRoutine } from '../../utils/protocol/routines';
import { sendCommand } from './commands';

/** This page's copy of the saved routines. It is reloaded with the settings. */
export const savedRoutines = signal<SavedRoutine[]>([]);

export async function loadRoutines(): Promise<void> {
  savedRoutines.value = (await sendCommand('listRoutines', {})).routines;
}

export async function saveRoutine(json: string, replaces?: string): Promise<void> {
  savedRoutines.value = (await sendCommand('saveRoutine', { json, replaces })).routines;
}

/** The routine that a message such as `/name city=Oslo` would start. */
export function routineNamedBy(message: string): Routine | undefined {
  const command = message.trim().split(/\s/)[0]?.toLowerCase();
  return savedRoutines.value.find(({ routine }) => `/${routine.name.toLowerCase()}` === command)?.routine;
}
