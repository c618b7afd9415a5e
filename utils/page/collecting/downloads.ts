// The downloads that only the page can hand over: those made of its own data, and requests that are plainly for a file.
// No browser lets an extension read a download as it passes, so such a request is called off and sent by us instead.
import { withoutFragment } from '../../lib/addresses';
import type { ReplyOf } from '../../protocol/calls';
import { MAX_DOWNLOAD_BYTES } from '../../protocol/download-limits';
import type { collectingCalls } from '../../protocol/page-collecting';
import { JUDGED_MARK } from '../../protocol/probe-marks';
import { matches } from '../dom/members';
import { type FileRequest, kindOfRequest, looksLikeFile } from './file-requests';

type Download = ReplyOf<typeof collectingCalls, 'takeDownloads'>[number];

/** How soon after our own input a navigation must begin, to be sure that the action is still being waited for. */
const OWN_INPUT_MS = { link: 200, form: 1000 };
const CONTROLS = 'a, button, input[type=submit], [role=button], [role=link], [role=menuitem]';
const PATIENCE_MS = 60_000;
const MOST_WAITING = 20;

export function watchDownloads(signal: AbortSignal) {
  const waiting: (Download | Promise<Download>)[] = [];
  /** For each kind of request whose answer has been seen, whether that was a file. */
  const bringsFile = new Map<string, boolean>();
  /** The kind of the latest request, if it was left to the browser but need not have been. */
  let leftKind: string | undefined;
  /** The latest press. The probe may hold its form for any time, and then sends a copy that has no button. */
  let input = { isUsers: false, at: Number.NEGATIVE_INFINITY, words: '', hasSubmitted: false };
  /** Firefox follows a link in a later task, which on a busy machine may come any time after the press. */
  let pressed: EventTarget | undefined;

  function onInput(event: Event): void {
    const control = event.composedPath().find((part) => part instanceof Element && matches(part, CONTROLS));
    pressed = control;
    const words = control instanceof Element ? wordsOf(control) : '';
    input = { isUsers: event.isTrusted, at: performance.now(), words, hasSubmitted: false };
    listenLast();
  }

  function onSubmit({ submitter }: SubmitEvent): void {
    if (isOwn('form')) Object.assign(input, { words: wordsOf(submitter) || input.words, hasSubmitted: true });
  }

  const isOwn = (kind: 'link' | 'form') => performance.now() - input.at <= OWN_INPUT_MS[kind];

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
    if (/^(?:blob|data):$/.test(url.protocol)) {
      // At once, since pages revoke the address straight after their click.
      if (name !== null) waiting.push(readOwnData(name, destination.url));
      return;
    }
    const isAwaited = formData ? input.hasSubmitted || isOwn('form') : source === pressed || isOwn('link');
    pressed = undefined;
    if (!isAwaited || !event.cancelable || destination.sameDocument || url.origin !== location.origin) return;
    const body = formData && bodyOf(formData, source);
    if (formData && !body) return;

    const request: FileRequest = { url, isPost: Boolean(body), words: wordsOf(source) || input.words };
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
    hasDownloads: () => waiting.length > 0,
    takeDownloads: () => Promise.all(waiting.splice(0)),
    expectFiles() {
      if (leftKind) bringsFile.set(leftKind, true);
      return leftKind !== undefined;
    },
    followLink({ url }: { url: string }) {
      input.at = Number.NEGATIVE_INFINITY;
      location.assign(url);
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
