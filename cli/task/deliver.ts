import { latestVersions } from '../../utils/journal/attachments';
import { messageOf } from '../../utils/lib/failure';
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
  await saveEach(new Map(latestVersions(files).map((file) => [file.id, file.name])), async ([id, name]) => {
    if (!out)
      return console.error(`The run made ${oneLine(name)}, which is not kept. Give --out FOLDER to keep such files.`);
    const { base64 } = await fetchFile(id);
    console.error(`Saved ${await addFile(out, name, Buffer.from(base64, 'base64'))}`);
  });
}

/** One file that cannot be saved does not cost the later ones. It throws once all have been tried. */
export async function saveEach<Item>(files: Iterable<Item>, save: (file: Item) => Promise<void>): Promise<void> {
  const errors: unknown[] = [];
  for (const file of files) await save(file).catch((error) => errors.push(error));
  for (const error of errors.slice(1)) console.error(oneLine(messageOf(error)));
  if (errors.length > 0) throw errors[0];
}
