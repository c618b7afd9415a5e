// Makes what the pages have downloaded into files of the run. No file is requested a second time.
import { nameOfDownload, toFileName } from '../files/names';
import { uniqueName } from '../journal/attachments';
import { isWebUrl } from '../lib/addresses';
import { fromBase64 } from '../lib/base64';
import { readBody } from '../lib/bodies';
import { ignore, unlessAborted, within } from '../lib/waiting';
import type { BlobRef } from '../protocol/blobs';
import type { ReplyOf } from '../protocol/calls';
import type { DetailOf } from '../protocol/details';
import { MAX_DOWNLOAD_BYTES } from '../protocol/download-limits';
import type { collectingCalls } from '../protocol/page-collecting';
import type { SavedResponse } from '../tabs/downloads';
import { type PageLink, TOP_FRAME } from '../tabs/page-calls';
import type { TaskTab } from '../tabs/task-tab';
import type { Workspace } from '../tabs/workspace';
import type { ToolContext } from './context';

const PATIENCE_MS = 60_000;
/** A frame that is this slow to say whether it has a download is stuck. */
const FRAME_PATIENCE_MS = { top: 3000, inner: 300 };

type Detail = DetailOf<'download'>;
type Download = Pick<Detail, 'problem' | 'status' | 'canRetry'> & { name: string; body?: Blob };
type PageDownload = ReplyOf<typeof collectingCalls, 'takeDownloads'>[number];

export async function keepDownloads(
  { workspace, blobs, attachments }: ToolContext,
  signal: AbortSignal,
): Promise<{ details: Detail[]; files: BlobRef[] }> {
  const tabs = workspace.state.tabs.flatMap((id) => workspace.tabById(id) ?? []);
  const links = [...(workspace.tabById(workspace.tabId)?.links ?? [])];
  const taking = Promise.all([
    ...links.map((link) => fromPage(workspace, link, signal)),
    ...tabs.flatMap((tab) => tab.downloads.take().map((response) => fromResponse(workspace, tab, response))),
  ]);
  const details: Detail[] = [];
  const files: BlobRef[] = [];
  for (const { name: wanted, body, ...trouble } of (await unlessAborted(signal, taking)).flat()) {
    const name = body ? uniqueName(wanted, [...attachments(), ...files]) : wanted;
    if (body) files.push(await blobs.put(name, body));
    details.push({ kind: 'download', name, bytes: body?.size, ...trouble });
  }
  return { details, files };
}

async function fromPage(workspace: Workspace, link: PageLink, signal: AbortSignal): Promise<Download[]> {
  const patience = FRAME_PATIENCE_MS[link.address.frameId === TOP_FRAME ? 'top' : 'inner'];
  if (!(await within(patience, link.call('hasDownloads', {}).catch(ignore)))) return [];
  const downloads = (await link.call('takeDownloads', {}).catch(ignore)) ?? [];
  const files = await Promise.all(
    downloads.map((download) => {
      const { name, url, isPost, isRedirected, mayBePage = false } = download;
      if (url && !isPost) return fromLink(workspace, link, { url, name, mayBePage }, signal);
      const redirect = isRedirected && workspace.tabById(link.address.tabId)?.downloads.redirect;
      if (!redirect || !isWebUrl(redirect)) return fromContent(download);
      return fromLink(workspace, link, { url: redirect, name, mayBePage: true }, signal);
    }),
  );
  return files.filter((file) => file !== undefined);
}

function fromContent({ url, disposition = '', type = '', base64, problem, status, ...given }: PageDownload): Download {
  const name = url ? nameOfDownload(disposition, url) : toFileName(given.name) || 'download';
  if (base64 !== undefined) return { name, body: fromBase64(base64, type) };
  return { name, problem: problem ?? 'no-file', status, canRetry: status === 200 || undefined };
}

async function fromLink(
  workspace: Workspace,
  link: PageLink,
  { url, name, mayBePage }: { url: string; name: string; mayBePage: boolean },
  signal: AbortSignal,
): Promise<Download | undefined> {
  const file = await fetchFile(workspace, url, name, signal);
  return mayBePage && file.problem === 'no-file' && file.status === 200 ? showPage(workspace, link, url) : file;
}

/** An address that looked like a file's was a page's, as in a repository's file browser, so the link is followed after all. */
async function showPage(
  { tab: { navigation }, tabEvents }: Workspace,
  link: PageLink,
  url: string,
): Promise<undefined> {
  tabEvents.hint('The address looked like a download but is a page, so it was requested a second time to show it.');
  const { turn } = navigation;
  await link.call('followLink', { url }).catch(ignore);
  if (await navigation.started(turn)) await navigation.arrived(link.address.frameId);
}

/** For a link whose own request the page script has called off. */
async function fetchFile(
  workspace: Workspace,
  url: string,
  suggested: string,
  stopped: AbortSignal,
): Promise<Download> {
  try {
    workspace.host.checkReadable(url);
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(PATIENCE_MS)]);
    const response = await fetch(url, { credentials: 'include', cache: 'no-store', signal });
    workspace.host.checkReadable(response.url);
    const disposition = response.headers.get('content-disposition') ?? '';
    const name = nameOfDownload(disposition, url, suggested);
    const isPage = /html/.test(response.headers.get('content-type') ?? '') && !disposition && !/\.html?$/i.test(name);
    if (!response.ok || isPage) return { name, problem: 'no-file', status: response.status };
    const body = await readBody(response, MAX_DOWNLOAD_BYTES);
    return body ? { name, body } : { name, problem: 'too-large' };
  } catch {
    return { name: nameOfDownload('', url, suggested), problem: 'no-file' };
  }
}

async function fromResponse(workspace: Workspace, tab: TaskTab, response: SavedResponse): Promise<Download> {
  const { name, type, url, method, frameId } = response;
  try {
    workspace.host.checkReadable(url);
    const cached = method === 'GET' ? await workspace.call(TOP_FRAME, 'readCached', { url }) : null;
    if (cached !== null) return { name, body: fromBase64(cached, type) };
    const link = [...tab.links].find(({ address }) => address.frameId === frameId);
    return { name, problem: 'unreadable', canRetry: await link?.call('expectFiles', {}) };
  } catch {
    return { name, problem: 'unreadable' };
  }
}
