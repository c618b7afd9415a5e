// Chromium keeps some downloads from extensions, but its driver may choose the folder that they land in.
import { mkdtemp, readdir, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import { addFile } from '../common/files';

const UNFINISHED = /\.crdownload$|^\./;
const PATIENCE_MS = 60_000;
const POLL_MS = 200;

/** Returns a function that moves the downloads into `out`, except those that the runs have put there already. */
export async function catchDownloads(browser: Browser, out: string): Promise<() => Promise<void>> {
  const folder = await mkdtemp(join(tmpdir(), 'errand-downloads-'));
  const earlier = new Set(await readdir(out));
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });

  return async () => {
    const deadline = Date.now() + PATIENCE_MS;
    const isBusy = async () => browser.connected && (await readdir(folder)).some((name) => UNFINISHED.test(name));
    while (Date.now() < deadline && (await isBusy())) await sleep(POLL_MS);
    const delivered = (await readdir(out)).filter((name) => !earlier.has(name)).map((name) => join(out, name));
    for (const name of (await readdir(folder)).filter((each) => !UNFINISHED.test(each))) {
      const bytes = await readFile(join(folder, name));
      if (!(await isAmong(bytes, delivered))) console.error(`Saved ${await addFile(out, name, bytes)}`);
    }
    await rm(folder, { recursive: true, force: true });
  };
}

async function isAmong(bytes: Buffer, paths: string[]): Promise<boolean> {
  for (const path of paths) {
    const file = await stat(path);
    if (file.isFile() && file.size === bytes.length && bytes.equals(await readFile(path))) return true;
  }
  return false;
}
