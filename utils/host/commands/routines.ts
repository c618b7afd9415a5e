import { done } from '../../lib/replies';
import type { Handlers } from '../../protocol/calls';
import type { routineCommands } from '../../protocol/routine-commands';
import { parseRoutine } from '../../routines/parse';
import { keepFile } from '../../store/blobs';
import type { Host } from '../host';

export function routineHandlers({ routines, triggers, panels, store }: Host): Handlers<typeof routineCommands> {
  const list = () => ({ routines: routines.saved });
  return {
    listRoutines: list,
    saveRoutine: ({ json, replaces }) => routines.save(parseRoutine(json), replaces).then(list),
    deleteRoutine: ({ name }) => routines.delete(name).then(list),
    setTriggers: ({ name, ...chosen }) => triggers.set(name, chosen).then(list),
    routineFrom: ({ conversation }) => routines.from(conversation),
    async runRoutine({ json, csv, files, ...launch }) {
      const routine = parseRoutine(json);
      const kept = {
        csv: csv && (await keepFile(store.blobs, csv)),
        files: await Promise.all(files.map((file) => keepFile(store.blobs, file))),
      };
      return { conversation: await routines.start(routine, { ...launch, ...kept }) };
    },
    showConversation: ({ windowId, conversation }) => panels.show(windowId, conversation).then(done),
  };
}
