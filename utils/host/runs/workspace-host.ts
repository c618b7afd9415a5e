import type { Journal } from '../../agent/journal';
import type { Run } from '../../agent/run';
import { eventsOf } from '../../journal/runs';
import { Failure } from '../../lib/failure';
import { serialQueue } from '../../lib/serial-queue';
import { Grants } from '../../safety/grants';
import { blockOn } from '../../safety/judge';
import { patternsOf, siteOf } from '../../safety/sites/sites';
import type { WorkspaceHost } from '../../tabs/workspace';
import type { Conversation } from '../conversations/conversation';
import { decideHold, recordLateWrite } from './held-writes';
import type { RunServices } from './services';

/** Connects one agent's tabs to its journal, gate and settings. */
export function workspaceHostFor(
  journal: Journal,
  run: () => Run,
  conversation: Conversation,
  { store, tabOwners }: RunServices,
): WorkspaceHost {
  const readSites = new Set(eventsOf(journal.events, 'site_read').map(({ site }) => site));
  // One at a time, so that a count given on the first card covers the writes behind it.
  const holds = serialQueue();
  return {
    save(state) {
      if (journal === conversation.journal && conversation.live.tab !== state.current) {
        conversation.setLive({ tab: state.current });
      }
      store.conversations
        .updateHead(conversation.id, (head) => ({
          ...head,
          workspaces: { ...head.workspaces, [journal.agent]: state },
        }))
        .catch(leftToNextWrite);
    },
    claim: (tabs) => tabOwners.claim(conversation.id, tabs),
    decideHold: (hold) => holds(() => decideHold(run(), hold)).catch(() => 'denied'),
    forbidsWrite: (url) => store.settings.current.mode === 'read-only' || Boolean(blockOn(url, store.settings.current)),
    recordWrite: (call, write) => void recordLateWrite(journal, call, write).catch(leftToNextWrite),
    grantedPatterns() {
      const { granted, trusted } = Grants.of(journal.events);
      const sites = new Set([...granted, ...trusted, ...store.settings.current.grantedSites]);
      return [...sites].filter(Boolean).flatMap(patternsOf);
    },
    checkReadable(url) {
      const block = blockOn(url, store.settings.current);
      if (block) throw new Failure(block);
      const site = siteOf(url);
      if (!site || readSites.has(site)) return;
      readSites.add(site);
      journal.append({ type: 'site_read', site }).catch(() => readSites.delete(site));
    },
  };
}

/** A store that cannot be written stops the run at its next journal entry, which is awaited. */
function leftToNextWrite(): void {}
