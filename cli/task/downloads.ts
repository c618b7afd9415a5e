// Chromium keeps some downloads from extensions, but its driver may choose the folder that they land in.
import { mkdtemp, readdir, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import { addFile } from '../common/files';
import { oneLine } from '../common/printable';
import { saveEach } from './deliver';

const UNFINISHED = /\.crdownload$|^\./;
/** How long a download may go without growing. */
const PATIENCE_MS = 60_000;
const POLL_MS = 200;

/** Returns a function that moves the downloads into `out`, except those that the runs have put there already. */
export async function catchDownloads(
  browser: Browser,
  out: string,
  interrupted: AbortSignal,
): Promise<() => Promise<void>> {
  const folder = await mkdtemp(join(tmpdir(), 'errand-downloads-'));
  const earlier = new Set(await readdir(out));
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });

  return async () => {
    await whileGrowing(folder, () => browser.connected && !interrupted.aborted);
    const delivered = (await readdir(out)).filter((name) => !earlier.has(name)).map((name) => join(out, name));
    await saveEach(await readdir(folder), async (name) => {
      if (UNFINISHED.test(name)) return console.error(`Not saved: the download of ${shown(name)} did not finish.`);
      const bytes = await readFile(join(folder, name));
      if (!(await isAmong(bytes, delivered))) console.error(`Saved ${await addFile(out, name, bytes)}`);
    }).finally(() => rm(folder, { recursive: true, force: true }));
  };
}

const shown = (name: string) => oneLine(name.replace(UNFINISHED, ''));

async function whileGrowing(folder: string, mayWait: () => boolean): Promise<void> {
  // A file is renamed as it finishes.
  const sizeOf = async (name: string) => (await stat(join(folder, name)).catch(() => undefined))?.size;
  let latest = { sizes: '', at: Date.now() };
  while (mayWait()) {
    const names = (await readdir(folder)).filter((name) => UNFINISHED.test(name));
    if (names.length === 0) return;
    if (!latest.sizes) console.error(`Waiting for the download of ${names.map(shown).join(', ')}.`);
    const sizes = JSON.stringify(await Promise.all(names.map(sizeOf)));
    if (sizes !== latest.sizes) latest = { sizes, at: Date.now() };
    else if (Date.now() - latest.at > PATIENCE_MS) return;
    await sleep(POLL_MS);
  }
}

async function isAmong(bytes: Buffer, paths: string[]): Promise<boolean> {
  for (const path of paths) {
    const file = await stat(path);
    if (file.isFile() && file.size === bytes.length && bytes.equals(await readFile(path))) return true;
  }
  return false;
}
