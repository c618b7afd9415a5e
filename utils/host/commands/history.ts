import { done } from '../../lib/replies';
import type { Handlers } from '../../protocol/calls';
import type { historyCommands } from '../../protocol/history';
import { readBackup } from '../history/read-backup';
import { restore } from '../history/restore';
import type { Host } from '../host';

export function historyHandlers({ history, conversations, triggers, store }: Host): Handlers<typeof historyCommands> {
  return {
    listConversations: ({ query, count }) => history.list(query, count),
    readEvents: async ({ conversation, before }) => ({
      events: await store.conversations.pageBefore(conversation, before),
    }),
    renameConversation: ({ conversation, title }) => history.rename(conversation, title).then(done),
    deleteConversation: ({ conversation }) => history.delete(conversation).then(done),
    clearHistory: () => history.clear().then(done),
    async restoreBackup({ url }) {
      const backup = readBackup(new Uint8Array(await (await fetch(url)).arrayBuffer()));
      const { ids, routines } = await conversations.exclusively(() => restore(store, backup));
      conversations.forget(ids);
      await triggers.runDue();
      return { conversations: ids.length, routines };
    },
  };
}
