import { briefly, checkFile } from '../../files/json';
import { decodeText } from '../../files/text';
import { msg, sentences, UserFailure } from '../../i18n/messages';
import { isRunning } from '../../journal/runs';
import { messageOf } from '../../lib/failure';
import { z } from '../../lib/zod';
import { MAIN_AGENT } from '../../protocol/events';
import { BACKUP_HEADING, type Backup, backupSchema, type ExportedConversation } from '../../protocol/history';
import { parseRoutine } from '../../routines/parse';

const MAX_DEPTH = 100;

/** Checks the whole file, so that a fault anywhere restores nothing. */
export function readBackup(bytes: Uint8Array): Backup {
  const data = parseJson(decodeText(bytes));
  if (!z.object({ format: z.literal(BACKUP_HEADING.format) }).safeParse(data).success) {
    throw new UserFailure(msg('notBackup'));
  }
  const backup = checkFile('backup', data, backupSchema, MAX_DEPTH);
  for (const { routine } of backup.routines) parseRoutine(JSON.stringify(routine));
  const broken = backup.conversations.find((conversation) => !isUnbroken(conversation));
  if (broken) throw new UserFailure(msg('backupDamaged', briefly([broken.title])));
  return { ...backup, conversations: backup.conversations.map(ended) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserFailure(sentences(msg('backupCut'), `(${messageOf(error)})`));
  }
}

function isUnbroken({ events }: ExportedConversation): boolean {
  return events.every(({ conversation, seq }, index) => seq === index && conversation === events[0]?.conversation);
}

/** A file must never start a run, and one that was active when it was backed up would be resumed. */
function ended({ title, events }: ExportedConversation): ExportedConversation {
  const last = events.at(-1);
  if (!last || !isRunning(events)) return { title, events };
  const { v, conversation, at } = last;
  const envelope = { v, conversation, at, seq: events.length, agent: MAIN_AGENT };
  return { title, events: [...events, { ...envelope, type: 'run_ended', ending: { reason: 'stopped' } }] };
}
