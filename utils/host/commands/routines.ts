import { fromBase64 } from '../../lib/base64';
import { done } from '../../lib/replies';
import type { Handlers } from '../../protocol/calls';
import type { routineCommands } from '../../protocol/routine-commands';
import { previewOf } from '../../routines/batches/plan';
import { parseRoutine } from '../../routines/parse';
import { keepFile } from '../../store/blobs';
import type { Host } from '../host';
import { resultsIn, tableIn } from '../routines/stored-runs';

export function routineHandlers({
  routines,
  batches,
  triggers,
  panels,
  conversations,
  store,
}: Host): Handlers<typeof routineCommands> {
  const list = () => ({ routines: routines.saved });
  return {
    listRoutines: list,
    saveRoutine: ({ json, replaces }) => routines.save(parseRoutine(json), replaces).then(list),
    deleteRoutine: ({ name }) => routines.delete(name).then(list),
    setTriggers: ({ name, ...chosen }) => triggers.set(name, chosen).then(list),
    setWatch: ({ name, schedule, ...watch }) => triggers.setWatch(name, watch, schedule).then(list),
    checkWatch: ({ name }) => triggers.check(name).then(list),
    deleteWatch: ({ name }) => triggers.deleteWatch(name).then(list),
    routineFrom: ({ conversation }) => routines.from(conversation),
    async runRoutine({ json, csv, files, ...launch }) {
      const routine = parseRoutine(json);
      const kept = {
        csv: csv && (await keepFile(store.blobs, csv)),
        files: await Promise.all(files.map((file) => keepFile(store.blobs, file))),
      };
      return { conversation: await routines.start(routine, { ...launch, ...kept }) };
    },
    async previewBatch({ json, csv }) {
      const routine = parseRoutine(json);
      return previewOf(await tableIn(fromBase64(csv.base64, csv.type), routine), routine.inputs);
    },
    batchResults: async ({ conversation }) => resultsIn((await conversations.open(conversation)).events, store.blobs),
    continueBatch: async ({ conversation }) => ({ conversation: await batches.continue(conversation) }),
    showConversation: ({ windowId, conversation }) => panels.show(windowId, conversation).then(done),
  };
}
