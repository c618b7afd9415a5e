// Attachments outlast the panel, in memory until the browser closes. Of a large file only the name does.
import { effect, type Signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { fromBase64 } from '../../utils/lib/base64';
import { serialQueue } from '../../utils/lib/serial-queue';
import { ignore } from '../../utils/lib/waiting';
import { z } from '../../utils/lib/zod';
import { fileSchema, type SentFile } from '../../utils/protocol/blobs';
import { encodeFile } from '../client/files';
import { type Tab, tabSchema } from '../client/window';

/** `storage.session` holds 10 MB, which every window and a recording share. */
const MAX_KEPT_BYTES = 1_000_000;

const keptSchema = z.object({ files: z.array(fileSchema), tabs: z.array(tabSchema), lost: z.array(z.string()) });

interface Attachments {
  files: Signal<File[]>;
  tabs: Signal<Tab[]>;
  lostFiles: Signal<string[]>;
}

const decodeFile = ({ name, type, base64 }: SentFile): File => new File([fromBase64(base64, type)], name, { type });

/** Gives the draft what was kept under `key`, and from then on keeps each change there. */
export async function keepAttachments(key: string, { files, tabs, lostFiles }: Attachments): Promise<void> {
  const { data: kept } = keptSchema.safeParse((await browser.storage.session.get(key))[key]);
  if (kept) {
    files.value = [...kept.files.map(decodeFile), ...files.value];
    tabs.value = [...kept.tabs, ...tabs.value];
    lostFiles.value = kept.lost;
  }
  const inTurn = serialQueue();
  effect(() => {
    const now = [files.value, tabs.value, lostFiles.value] as const;
    void inTurn(() => keep(key, ...now));
  });
}

async function keep(key: string, files: File[], tabs: Tab[], lost: string[]): Promise<void> {
  const { session } = browser.storage;
  if (files.length + tabs.length + lost.length === 0) return session.remove(key);

  async function storeWithin(bytes: number): Promise<void> {
    let room = bytes;
    const kept: z.infer<typeof keptSchema> = { files: [], tabs, lost: [...lost] };
    for (const file of files) {
      if (file.size > room) kept.lost.push(file.name);
      else {
        kept.files.push(await encodeFile(file));
        room -= file.size;
      }
    }
    await session.set({ [key]: kept });
  }

  // The store may be full, or a file gone from the disk.
  await storeWithin(MAX_KEPT_BYTES)
    .catch(() => storeWithin(0))
    .catch(ignore);
}
