import { msg, UserFailure } from '../../i18n/messages';
import { MAX_ROUTINE_LENGTH } from '../../protocol/routines';
import type { RoutineDraft } from '../../protocol/teaching';
import { freeRoutineName } from '../names';
import { parseJson, parseRoutine } from '../parse';
import type { Localize } from './acts';
import { fromDevTools, isDevToolsRecording } from './devtools';

/** Reads a routine's file or a DevTools recording. One with no notes can be saved as it is. */
export function importRoutine(text: string, taken: string[], localize: Localize): RoutineDraft {
  if (text.length > MAX_ROUTINE_LENGTH) throw new UserFailure(msg('routineTooLarge'));
  const data = parseJson(text);
  const recording = isDevToolsRecording(data) ? fromDevTools(data, localize) : undefined;
  const routine = parseRoutine(recording ? JSON.stringify(recording.routine) : text);
  const name = freeRoutineName(routine.name, taken);
  const notes = [
    ...(recording ? [msg('importCheck'), ...recording.notes] : []),
    ...(name === routine.name ? [] : [msg('importRenamed', routine.name, name)]),
  ];
  return { routine: { ...routine, name }, notes };
}
