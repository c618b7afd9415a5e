import { lastOf } from '../../utils/journal/runs';
import type { RunEnd } from '../../utils/journal/timeline';
import { inUsersLanguage } from '../said';

/** A run's answer, if it has one, with only the lines that Errand wrote put into the user's language. */
export function answerOf({ event: { ending }, events }: RunEnd): string {
  if (!('answer' in ending)) return '';
  if (lastOf(events, 'routine_started'))
    return inUsersLanguage(ending.answer, ['said_routineDone', 'said_batchResult']);
  return lastOf(events, 'handed_off')?.to === 'researcher' ? withSourceTitles(ending.answer) : ending.answer;
}

/** The last paragraph lists the pages that were opened, unless one of those that were not comes after it. */
function withSourceTitles(answer: string): string {
  const paragraphs = answer.split('\n\n');
  const last = paragraphs.pop() ?? '';
  const unopened = inUsersLanguage(last, ['said_notOpened']);
  const opened = (text = '') => inUsersLanguage(text, ['said_pagesOpened', 'said_noPageOpened']);
  const sources = unopened === last ? [opened(last)] : [opened(paragraphs.pop()), unopened];
  return [...paragraphs, ...sources].join('\n\n');
}
