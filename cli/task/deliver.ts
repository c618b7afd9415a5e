import { latestVersions } from '../../utils/journal/attachments';
import type { SentFile } from '../../utils/protocol/blobs';
import type { JournalEvent } from '../../utils/protocol/events';
import { addFile } from '../common/files';
import { oneLine } from '../common/printable';

/** Puts the files that a run has handed over into the folder `out`. */
export async function deliverFiles(
  events: JournalEvent[],
  out: string | undefined,
  fetchFile: (id: string) => Promise<SentFile>,
): Promise<void> {
  const files = events.flatMap((event) => (event.type === 'call_result' && event.files) || []);
  // A delegate's file is in its own result and in its parent's.
  for (const [id, name] of new Map(latestVersions(files).map((file) => [file.id, file.name]))) {
    if (!out) {
      console.error(`The run made ${oneLine(name)}, which is not kept. Give --out FOLDER to keep such files.`);
      continue;
    }
    const { base64 } = await fetchFile(id);
    console.error(`Saved ${await addFile(out, name, Buffer.from(base64, 'base64'))}`);
  }
}
