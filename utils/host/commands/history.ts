import { done } from '../../lib/replies';
import type { Handlers } from '../../protocol/calls';
import type { historyCommands } from '../../protocol/history';
import { readBackup } from '../history/read-backup';
import { previewRestore, restore } from '../history/restore';
import type { Host } from '../host';

const backupAt = async (url: string) => readBackup(new Uint8Array(await (await fetch(url)).arrayBuffer()));

export function historyHandlers({ history, conversations, triggers, store }: Host): Handlers<typeof historyCommands> {
  return {
    listConversations: ({ query, count }) => history.list(query, count),
    readEvents: async ({ conversation, before }) => ({
      events: await store.conversations.pageBefore(conversation, before),
    }),
    renameConversation: ({ conversation, title }) => history.rename(conversation, title).then(done),
    deleteConversation: ({ conversation }) => history.delete(conversation).then(done),
    clearHistory: () => history.clear().then(done),
    previewBackup: async ({ url }) => previewRestore(store, await backupAt(url)),
    async restoreBackup({ url, take }) {
      const backup = await backupAt(url);
      const { ids, routines } = await conversations.exclusively(() => restore(store, backup, take));
      conversations.forget(ids);
      await triggers.runDue();
      return { conversations: ids.length, routines };
    },
  };
}
