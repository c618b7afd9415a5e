// Makes what the pages have downloaded into files of the run. No file is requested a second time.
import { nameOfDownload } from '../files/names';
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
const SHOWN_FILE = /\.(?:pdf|txt|json|xml)$/i;
/** The server wants a password or a `Referer`, which only the browser's own request can bring. */
const NEEDS_BROWSER = [401, 403];

type Detail = DetailOf<'download'>;
type Download = Pick<Detail, 'problem' | 'status' | 'canRetry'> & { name: string; body?: Blob };
type PageDownload = ReplyOf<typeof collectingCalls, 'takeDownloads'>[number];

export async function keepDownloads(
  { workspace, blobs, attachments }: ToolContext,
  signal: AbortSignal,
): Promise<{ details: Detail[]; files: BlobRef[] }> {
  const tabs = workspace.state.tabs.flatMap((id) => workspace.tabById(id) ?? []);
  const links = [...(workspace.tabById(workspace.tabId)?.links ?? [])];
  const handed = await unlessAborted(signal, Promise.all(links.map((link) => fromPage(workspace, link, signal))));
  const saved = tabs.flatMap((tab) => tab.downloads.take().map((response) => fromResponse(workspace, tab, response)));
  const downloads = [...handed.flat(), ...(await unlessAborted(signal, Promise.all(saved)))];
  const details: Detail[] = [];
  const files: BlobRef[] = [];
  for (const { name: wanted, body, ...trouble } of downloads) {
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
      const { url, isPost, isRedirected } = download;
      if (url && !isPost) return fromLink(workspace, link, { ...download, url }, signal);
      const redirect = isRedirected && workspace.tabById(link.address.tabId)?.downloads.redirect;
      if (!redirect || !isWebUrl(redirect)) return fromContent(download);
      return fromLink(workspace, link, { ...download, url: redirect, mayBePage: true }, signal);
    }),
  );
  return files.filter((file) => file !== undefined);
}

function fromContent({ url, disposition = '', type = '', base64, problem, status, ...given }: PageDownload): Download {
  const name = nameOfDownload(disposition, url, given.name, type);
  if (base64 !== undefined) return { name, body: fromBase64(base64, type) };
  return { name, problem: problem ?? 'no-file', status, canRetry: status === 200 || undefined };
}

/** For a link whose own request the page script has called off. */
async function fromLink(
  workspace: Workspace,
  link: PageLink,
  { url, name: suggested, mayBePage, wantsTab }: PageDownload & { url: string },
  stopped: AbortSignal,
): Promise<Download | undefined> {
  try {
    workspace.host.checkReadable(url);
    // The background has the default container's cookies, which may be another account's.
    if (workspace.state.container) {
      await follow(workspace, link, { url, name: mayBePage ? undefined : suggested }, wantsTab);
      return undefined;
    }
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(PATIENCE_MS)]);
    const response = await fetch(url, { credentials: 'include', cache: 'no-store', signal });
    workspace.host.checkReadable(response.url);
    const { ok, status, headers, redirected } = response;
    const [disposition, type] = [headers.get('content-disposition') ?? '', headers.get('content-type') ?? ''];
    const name = nameOfDownload(disposition, url, suggested, type);
    const isInline = !/^attachment/i.test(disposition);
    const isPage = type.includes('html') && (mayBePage ? isInline : !disposition && !/\.html?$/i.test(name));
    const body = ok && !isPage ? await readBody(response, MAX_DOWNLOAD_BYTES) : undefined;
    const isToShow = ok ? isPage || (isInline && SHOWN_FILE.test(name)) : NEEDS_BROWSER.includes(status);
    if (!mayBePage || !isToShow) {
      if (body) return { name, body };
      return ok && !isPage ? { name, problem: 'too-large' } : { name, problem: 'no-file', status };
    }
    // An address that starts something redirects to a page about it, and must not start it again.
    workspace.tabEvents.hint('The address looked like a download, so it was requested a second time to show it.');
    await follow(workspace, link, { url: redirected && isPage ? response.url : url }, wantsTab);
    return body && { name, body };
  } catch {
    return { name: nameOfDownload('', url, suggested), problem: 'no-file' };
  }
}

/** No browser lets an extension put a response into a tab, so the link is followed after all. */
async function follow(
  workspace: Workspace,
  link: PageLink,
  target: { url: string; name?: string },
  wantsTab = false,
): Promise<void> {
  const { tabEvents, tab } = workspace;
  if (wantsTab) return tabEvents.announceTab(await workspace.openTab(target.url), target.url);
  const { turn } = tab.navigation;
  await link.call('followLink', target).catch(ignore);
  if (await tab.navigation.started(turn)) await tab.navigation.arrived(link.address.frameId);
}

async function fromResponse(workspace: Workspace, tab: TaskTab, response: SavedResponse): Promise<Download> {
  const { name, type, url, method, frameId } = response;
  try {
    workspace.host.checkReadable(url);
    const cached = method === 'GET' ? await workspace.call(TOP_FRAME, 'readCached', { url }) : null;
    if (cached !== null) return { name, body: fromBase64(cached, type) };
    return { name, problem: 'unreadable', canRetry: await tab.existingLink(frameId)?.call('expectFiles', {}) };
  } catch {
    return { name, problem: 'unreadable' };
  }
}
