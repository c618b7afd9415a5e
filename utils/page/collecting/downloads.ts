// The downloads that only the page can hand over: those made of its own data, and links that are plainly to a file.
import type { ReplyOf } from '../../protocol/calls';
import { MAX_DOWNLOAD_BYTES } from '../../protocol/download-limits';
import type { collectingCalls } from '../../protocol/page-collecting';

type Download = ReplyOf<typeof collectingCalls, 'takeDownloads'>[number];

/** A format that no browser shows in a tab, as in `/may.csv`, `/export/csv` or `?format=csv`. */
const FILE_ADDRESS =
  /(?:\.|\/(?=csv|xls)|(?:format|type|export|output|ext)=)(?:csv|tsv|xlsx?|docx?|pptx?|od[stp]|zip|ofx|qif|ics|vcf)(?:$|[?&])/i;
const FILE_PATH_PART = /\/(?:download|export|attachment)s?(?:\.\w+|\/.+)?$/i;
const FILE_WORDS = /^\W*(?:download|export|herunterladen|télécharger|descargar|下载|导出|ダウンロード)(?![a-z])/i;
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
    const isFile = name !== null || (!destination.sameDocument && looksLikeFile(url, event.sourceElement));
    if (!isFile || !cancelable || url.origin !== location.origin || performance.now() - input.at > OWN_INPUT_MS) return;
    // The background sends the request in the browser's place, so it is still sent once.
    event.preventDefault();
    waiting.push({ name: name ?? '', url: url.href, mayBePage: name === null });
  }
  // Older versions of Firefox have none.
  if ('navigation' in window) navigation.addEventListener('navigate', onNavigate, { signal });

  return {
    hasDownloads: () => waiting.length > 0,
    takeDownloads: () => Promise.all(waiting.splice(0)),
    followLink({ url }: { url: string }) {
      input.at = Number.NEGATIVE_INFINITY;
      location.assign(url);
      return {};
    },
  };
}

const looksLikeFile = ({ pathname, search }: URL, control: Element | null): boolean =>
  FILE_ADDRESS.test(pathname + search) || FILE_PATH_PART.test(pathname) || FILE_WORDS.test(control?.textContent ?? '');

/** In Firefox a fetched body's bytes belong to the page, and a content script may not slice them. */
function toBase64(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob.slice());
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).replace(/^data:[^,]*,?/, ''));
    reader.onerror = reject;
  });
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
