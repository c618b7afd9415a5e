// Only a person's click may write to the clipboard. What an action would copy goes to the page script instead.

import { announceOutput, PASTE_COMING } from '../../../protocol/page-outputs';
import { isTrace } from './causes';
import type { Patches } from './patches';
import type { Probe } from './probe';

export function watchClipboard({ patches, causes }: Probe): void {
  fillPastes(patches);
  patches.wrap(Document.prototype, 'execCommand', (execute, args) => {
    if (String(args[0]).toLowerCase() !== 'copy' || !isTrace(causes.current)) return execute(...args);
    announceOutput('copied', textToCopy());
    return true;
  });

  // A page that is not served securely has none.
  if (!navigator.clipboard) return;
  const clipboard: Clipboard = Object.getPrototypeOf(navigator.clipboard);
  patches.wrap(clipboard, 'writeText', async (write, [text]) =>
    isTrace(causes.current) ? announceOutput('copied', String(text)) : write(text),
  );
  patches.wrap(clipboard, 'write', async (write, [items]) => {
    const item = isTrace(causes.current) && items.find(({ types }) => types.includes('text/plain'));
    return item ? announceOutput('copied', await (await item.getType('text/plain')).text()) : write(items);
  });
}

/** Firefox hides from a page the text that an extension puts into a paste, so it is put in from the page's own world. */
function fillPastes(patches: Patches): void {
  let text: string | undefined;
  patches.listen<CustomEvent<string>>(window, PASTE_COMING, (event) => {
    text = event.detail;
    event.stopImmediatePropagation();
  });
  patches.listen<ClipboardEvent>(window, 'paste', ({ isTrusted, clipboardData }) => {
    if (!isTrusted && text !== undefined) clipboardData?.setData('text/plain', text);
    text = undefined;
  });
}

/** What the page's own listener supplies, or else the selection. */
function textToCopy(): string {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const event = new ClipboardEvent('copy', {
    clipboardData: new DataTransfer(),
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  if (!(field ?? document).dispatchEvent(event)) return event.clipboardData?.getData('text/plain') ?? '';
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return String(getSelection());
  // Browsers copy nothing from a password field.
  return field.type === 'password' ? '' : field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? undefined);
}
