import { signal } from '@preact/signals';
import { type Routine, type SavedRoutine, sameName } from '../../utils/protocol/routines';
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
  const [command = ''] = message.trim().split(/\s/);
  return savedRoutines.value.find(({ routine }) => sameName(`/${routine.name}`, command))?.routine;
}
