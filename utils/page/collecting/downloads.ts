// The downloads that only the page can hand over: those made of its own data, and links that are plainly to a file.
import { toBase64 } from '../../lib/base64';
import type { ReplyOf } from '../../protocol/calls';
import { MAX_DOWNLOAD_BYTES } from '../../protocol/download-limits';
import type { collectingCalls } from '../../protocol/page-collecting';

type Download = ReplyOf<typeof collectingCalls, 'takeDownloads'>[number];

/** What no browser shows in a tab. */
const FILE_PATH = /\.(?:csv|tsv|xlsx?|docx?|pptx?|od[stp]|zip|ofx|qif|ics|vcf)$/i;
/** How soon after our own input a navigation must begin, to be sure that the action is still being waited for. */
const OWN_INPUT_MS = 200;
const MOST_WAITING = 20;

export function watchDownloads(signal: AbortSignal) {
  const waiting: (Download | Promise<Download>)[] = [];
  let input = { isUsers: false, at: Number.NEGATIVE_INFINITY };
  for (const type of ['pointerup', 'keydown']) {
    const note = ({ isTrusted }: Event) => {
      input = { isUsers: isTrusted, at: performance.now() };
    };
    window.addEventListener(type, note, { capture: true, signal });
  }

  function onNavigate(event: NavigateEvent): void {
    const { destination, downloadRequest: name, formData, defaultPrevented, cancelable } = event;
    if (input.isUsers || defaultPrevented || formData || waiting.length >= MOST_WAITING) return;
    const url = new URL(destination.url);
    if (/^(?:blob|data):$/.test(url.protocol)) {
      // At once, since pages revoke the address straight after their click.
      if (name !== null) waiting.push(readOwnData(name, destination.url));
      return;
    }
    const isFile = name !== null || (!destination.sameDocument && FILE_PATH.test(url.pathname));
    if (!isFile || !cancelable || url.origin !== location.origin || performance.now() - input.at > OWN_INPUT_MS) return;
    // The background sends the request in the browser's place, so it is still sent once.
    event.preventDefault();
    waiting.push({ name: name ?? '', url: url.href });
  }
  // Older versions of Firefox have none.
  if ('navigation' in window) navigation.addEventListener('navigate', onNavigate, { signal });

  return { hasDownloads: () => waiting.length > 0, takeDownloads: () => Promise.all(waiting.splice(0)) };
}

async function readOwnData(name: string, url: string): Promise<Download> {
  try {
    const blob = await (await fetch(url)).blob();
    if (blob.size > MAX_DOWNLOAD_BYTES) return { name, problem: 'too-large' };
    return { name, type: blob.type, base64: await toBase64(blob) };
  } catch {
    return { name, problem: 'unreadable' };
  }
}

export async function readCached(url: string): Promise<string | null> {
  try {
    const response = await fetch(url, { cache: 'only-if-cached', mode: 'same-origin' });
    const blob = await response.blob();
    return response.ok && blob.size <= MAX_DOWNLOAD_BYTES ? await toBase64(blob) : null;
  } catch {
    return null;
  }
}
