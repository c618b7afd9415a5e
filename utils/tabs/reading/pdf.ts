// A browser's PDF viewer is closed to extensions, so the file is fetched again and parsed.
import browser from 'webextension-polyfill';
import { callOffscreen } from '../../files/offscreen';
import { isWebUrl } from '../../lib/addresses';
import { readBody } from '../../lib/bodies';
import { Failure, messageOf } from '../../lib/failure';
import { ignore } from '../../lib/waiting';
import { TOP_FRAME } from '../page-calls';
import type { Workspace } from '../workspace';
import type { FrameTree } from './frame-tree';
import type { Pdf } from './last-read';

const LARGEST_MB = 50;
const FETCH_PATIENCE_MS = 30_000;
const FIREFOX_VIEWER_ICON = 'chrome://global/skin/icons/pdf.svg';

/** What `asking` finds in the current tab's frames or, if the tab shows a PDF, that. */
export async function framesOrPdf<Reply extends { isPdf: boolean }>(
  workspace: Workspace,
  asking: Promise<FrameTree<Reply>>,
): Promise<FrameTree<Reply> | Pdf> {
  let failure: unknown;
  try {
    const tree = await asking;
    if (!tree.reply.isPdf) return tree;
    failure = new Failure('This PDF cannot be read: its address does not give it again.', 'Ask the user what it says.');
  } catch (error) {
    if (!(await mayBeInFirefoxViewer(workspace))) throw error;
    failure = error;
  }
  const pdf = await pdfInTab(workspace);
  if (!pdf) throw failure;
  return pdf;
}

/** Chrome's viewer has a document that tells its type. Firefox's just refuses our script. */
async function mayBeInFirefoxViewer(workspace: Workspace): Promise<boolean> {
  const tab = await browser.tabs.get(workspace.tabId).catch(ignore);
  if (!tab || !('getBrowserInfo' in browser.runtime)) return false;
  // The icon comes a moment after the load, so any page that has just loaded well and is closed to us may be one.
  return tab.favIconUrl === FIREFOX_VIEWER_ICON || workspace.tab.navigation.since(0, TOP_FRAME)?.status === 200;
}

async function pdfInTab(workspace: Workspace): Promise<Pdf | undefined> {
  const { url = '' } = await browser.tabs.get(workspace.tabId);
  const load = workspace.tab.navigation.since(0, TOP_FRAME);
  if (!isWebUrl(url) || load?.method === 'POST') return undefined;
  workspace.host.checkReadable(url);
  const { lastRead } = workspace;
  const document = `${load?.turn} ${url}`;
  if (lastRead.pdf?.document === document) return lastRead.pdf;
  try {
    const bytes = await download(url);
    lastRead.pdf = bytes && { url, document, pages: await callOffscreen('readPdf', { bytes }) };
    return lastRead.pdf;
  } catch (error) {
    throw new Failure(`This PDF cannot be read. ${messageOf(error)}`);
  }
}

async function download(url: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const signal = AbortSignal.timeout(FETCH_PATIENCE_MS);
  // A redirect could lead to a site that may not be read.
  const response = await fetch(url, { credentials: 'include', cache: 'force-cache', redirect: 'manual', signal });
  if (!response.ok || /html|json|xml/.test(response.headers.get('content-type') ?? '')) return undefined;
  const body = await readBody(response, LARGEST_MB * 1e6);
  if (!body) throw new Failure(`It is larger than ${LARGEST_MB} MB.`);
  return new Uint8Array(await body.arrayBuffer());
}
