// A tab that the background opens has no opener. A small window of the page's own origin is shown in a frame, which has one.
import type { Patches } from './patches';

const BOX = 'padding: 0; width: min(90vw, 900px); height: 80vh; overflow: hidden; border: 1px solid; background: #fff';

/** `open` is the browser's `window.open`. `refused` is called if the page will not be framed, or leaves the origin. */
export function openInFrame(
  patches: Patches,
  open: (url: string, name: string) => Window | null,
  { url, name }: { url: string; name: string },
  refused: () => void,
): Window | null {
  const dialog = document.createElement('dialog');
  const close = document.createElement('button');
  const frame = document.createElement('iframe');
  dialog.style.cssText = BOX;
  frame.style.cssText = 'display: block; width: 100%; height: calc(100% - 28px); border: 0';
  close.style.cssText = 'display: block; height: 28px; margin: 0 0 0 auto';
  close.textContent = '×';
  close.ariaLabel = 'Close';
  frame.name = name;
  dialog.append(close, frame);
  document.documentElement.append(dialog);
  dialog.showModal();

  const remove = () => dialog.remove();
  close.addEventListener('click', remove);
  dialog.addEventListener('close', remove);
  patches.onRemoval(remove);

  /** Each new document in the frame needs this anew, and may need it before it has loaded. */
  function lendWindowMembers(): boolean {
    const view = frame.contentDocument?.defaultView;
    if (!view) return false;
    view.opener ??= window;
    // The script that closes a window runs on to its end.
    view.close = () => void setTimeout(remove);
    view.addEventListener('pagehide', () => setTimeout(lendWindowMembers), { once: true });
    return true;
  }
  frame.addEventListener('load', () => {
    if (lendWindowMembers()) return;
    remove();
    refused();
  });
  // Opening into a frame by its name makes this window the frame's opener.
  const view = open(url, name);
  lendWindowMembers();
  return view;
}
