import { done } from '../../lib/replies';
import type { Handlers } from '../../protocol/calls';
import type { teachingCommands } from '../../protocol/teaching';
import { parseRoutine } from '../../routines/parse';
import type { Host } from '../host';
import { tabInView } from '../teaching/recorders';

export function teachingHandlers({ recording, picker, routines, store }: Host): Handlers<typeof teachingCommands> {
  const tabOf = (windowId: number) => tabInView(windowId, store.settings.current);
  return {
    record: async ({ windowId }) => recording.include(await tabOf(windowId)).then(done),
    getRecording: () => ({ recording: recording.view }),
    async stopRecording() {
      await picker.stop();
      return { draft: await recording.stop() };
    },
    async pick({ windowId, what }) {
      const tab = await tabOf(windowId);
      const picked = await picker.pick(windowId, tab.id, what, store.settings.current);
      if (picked && picked.kind !== 'control') await recording.note({ ...picked, tab: tab.id });
      return { picked };
    },
    stopPicking: () => picker.stop().then(done),
    async trySteps({ windowId, json }) {
      const [routine, { id, url }] = [parseRoutine(json), await tabOf(windowId)];
      return { conversation: await routines.start({ ...routine, url }, { tabId: id, inPlace: true }) };
    },
  };
}
