import { brief } from '../lib/text';
import type { JournalEvent } from '../protocol/events';
import { MAX_TITLE_LENGTH } from '../protocol/history';
import { currentRun, eventsOf } from './runs';

/** The message that began the latest run, as one short line. */
export function taskOf(events: readonly JournalEvent[]): string {
  return brief(eventsOf(currentRun(events), 'user_message')[0]?.text ?? '', MAX_TITLE_LENGTH);
}
