import type { JournalEvent } from '../../utils/protocol/events';
import { sendCommand } from './commands';

/** A conversation's events from its start, up to `before` or else to its end. */
export async function readEvents(conversation: string, before?: number): Promise<JournalEvent[]> {
  const pages: JournalEvent[][] = [];
  for (let from = before; from !== 0; ) {
    const { events } = await sendCommand('readEvents', { conversation, before: from });
    pages.unshift(events);
    from = events[0]?.seq ?? 0;
  }
  return pages.flat();
}
