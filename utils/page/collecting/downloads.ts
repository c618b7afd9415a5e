// The downloads that only the page can hand over: those made of its own data, and requests that are plainly for a file.
// No browser lets an extension read a download as it passes, so such a request is called off and sent by us instead.
import { isWebUrl, withoutFragment } from '../../lib/addresses';
import type { ReplyOf } from '../../protocol/calls';
import { MAX_DOWNLOAD_BYTES } from '../../protocol/download-limits';
import type { collectingCalls } from '../../protocol/page-collecting';
import { JUDGED_MARK } from '../../protocol/probe-marks';
import { matches } from '../dom/members';
import { type FileRequest, kindOfRequest, looksLikeFile } from './file-requests';

type Download = ReplyOf<typeof collectingCalls, 'takeDownloads'>[number];

const CONTROLS = 'a, button, input[type=submit], [role=button], [role=link], [role=menuitem]';
const OWN_DATA = /^(?:blob|data):/;
const PATIENCE_MS = 60_000;
const MOST_WAITING = 20;

export function watchDownloads(signal: AbortSignal) {
  const waiting: (Download | Promise<Download>)[] = [];
  /** For each kind of request whose answer has been seen, whether that was a file. */
  const bringsFile = new Map<string, boolean>();
  /** The kind of the latest request, if it was left to the browser but need not have been. */
  let leftKind: string | undefined;
  /** The latest press. It is awaited until its result is read, and only then is somebody sure to fetch its file. */
  let input = { isUsers: false, isAwaited: false, words: '' };
  /** Firefox follows a link in a later task, which on a busy machine may come any time after the press. */
  let pressed: EventTarget | undefined;

  function onInput(event: Event): void {
    const control = event.composedPath().find((part) => part instanceof Element && matches(part, CONTROLS));
    pressed = control;
    const words = control instanceof Element ? wordsOf(control) : '';
    input = { isUsers: event.isTrusted, isAwaited: !event.isTrusted, words };
    listenLast();
  }

  /** The probe may hold a form, and then sends a copy that has no button. */
  function onSubmit({ submitter }: SubmitEvent): void {
    input.words = wordsOf(submitter) || input.words;
  }

  /** Another site's page about a download is linked with the same words as a file, so there only the address counts. */
  const requestFor = (url: URL, isPost: boolean, words: string): FileRequest => ({
    url,
    isPost,
    words: url.origin === location.origin ? words : '',
  });

  /** After the probe, so that a request that it holds is not sent from here. */
  function listenLast(): void {
    // A document with an opaque origin may have none.
    navigation?.removeEventListener('navigate', onNavigate);
    navigation?.addEventListener('navigate', onNavigate, { signal });
  }

  function onNavigate(event: NavigateEvent): void {
    const { destination, downloadRequest: name, formData, sourceElement: source } = event;
    leftKind = undefined;
    if (input.isUsers || event.defaultPrevented || waiting.length >= MOST_WAITING) return;
    const url = new URL(destination.url);
    if (OWN_DATA.test(url.href)) {
      // At once, since pages revoke the address straight after their click.
      if (name !== null || input.isAwaited) waiting.push(readOwnData(name ?? '', destination.url));
      return;
    }
    const isAwaited = input.isAwaited || source === pressed;
    pressed = undefined;
    if (!isAwaited || !event.cancelable || destination.sameDocument || !isWebUrl(url.href)) return;
    const body = formData && url.origin === location.origin && bodyOf(formData, source);
    if (formData && !body) return;

    const request = requestFor(url, Boolean(body), wordsOf(source) || input.words);
    const kind = kindOfRequest(request);
    if (name === null && !(bringsFile.get(kind) ?? looksLikeFile(request))) {
      leftKind = kind;
      return;
    }
    event.preventDefault();
    // A link is the background's to fetch, which may follow it to another origin.
    if (!body) waiting.push({ name: name ?? '', url: url.href, mayBePage: name === null });
    else waiting.push(post(url.href, body, () => bringsFile.set(kind, false)));
  }

  for (const type of ['pointerup', 'keydown']) window.addEventListener(type, onInput, { capture: true, signal });
  window.addEventListener('submit', onSubmit, { capture: true, signal });
  listenLast();

  return {
    hasDownloads() {
      input.isAwaited = false;
      return waiting.length > 0;
    },
    async divertDownload({ url }: { url: string }) {
      if (!input.isAwaited || waiting.length >= MOST_WAITING) return false;
      const data = OWN_DATA.test(url) ? await readOwnData('', url) : undefined;
      const isFile = data
        ? data.problem !== 'unreadable'
        : isWebUrl(url) && looksLikeFile(requestFor(new URL(url), false, input.words));
      if (isFile) waiting.push(data ?? { name: '', url, mayBePage: true, wantsTab: true });
      return isFile;
    },
    takeDownloads: () => Promise.all(waiting.splice(0)),
    expectFiles() {
      if (leftKind) bringsFile.set(leftKind, true);
      return leftKind !== undefined;
    },
    followLink({ url, name }: { url: string; name?: string }) {
      if (name === undefined) location.assign(url);
      else Object.assign(document.createElement('a'), { href: url, download: name }).click();
      return {};
    },
  };
}

function wordsOf(source: Element | null): string {
  if (!source || source instanceof HTMLFormElement) return '';
  const shown = source instanceof HTMLInputElement ? source.value : source.textContent.trim();
  return shown || (source.getAttribute('aria-label') ?? source.getAttribute('title') ?? '');
}

/** Undefined where `fetch` would not send what the browser does. */
function bodyOf(data: FormData, source: Element | null): FormData | URLSearchParams | undefined {
  const isButton = source instanceof HTMLButtonElement || source instanceof HTMLInputElement;
  const form = isButton ? source.form : source;
  if (!form || form.ownerDocument !== document) return undefined;
  const own = (name: string) => Element.prototype.getAttribute.call(form, name);
  if (!/^utf-?8$/i.test(own('accept-charset') || document.characterSet)) return undefined;
  const enctype = ((isButton && source.formEnctype) || own('enctype'))?.toLowerCase();
  if (enctype === 'text/plain') return undefined;
  if (enctype === 'multipart/form-data') return data;
  const fields = new URLSearchParams();
  // Firefox lets no content script iterate over it.
  data.forEach((value, name) => {
    fields.append(name, typeof value === 'string' ? value.replace(/\r?\n|\r/g, '\r\n') : value.name);
  });
  return fields;
}

/** Sent from the page, since servers check where a form comes from. */
async function post(url: string, body: FormData | URLSearchParams, onPage: () => void): Promise<Download> {
  const sent = { name: '', url, isPost: true };
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(withoutFragment(url) + JUDGED_MARK, {
      method: 'POST',
      body,
      redirect: 'manual',
      signal,
    });
    if (response.type === 'opaqueredirect') return { ...sent, isRedirected: true };
    const [disposition, type] = ['content-disposition', 'content-type'].map((name) => response.headers.get(name) ?? '');
    if (!response.ok || response.status === 204 || (type?.includes('html') && !disposition)) {
      onPage();
      return { ...sent, problem: 'no-file', status: response.status };
    }
    return { ...sent, disposition, ...(await contentOf(await response.blob())) };
  } catch {
    return { ...sent, problem: 'no-file' };
  }
}

async function contentOf(blob: Blob): Promise<Omit<Download, 'name'>> {
  return blob.size > MAX_DOWNLOAD_BYTES ? { problem: 'too-large' } : { type: blob.type, base64: await toBase64(blob) };
}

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
    return { name, ...(await contentOf(await (await fetch(url)).blob())) };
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
