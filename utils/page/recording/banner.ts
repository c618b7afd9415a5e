const LOOKS = {
  recording: 'inset: auto auto 12px 12px; background: #b3281e',
  picking: 'inset: 12px 0 auto; margin-inline: auto; background: #0b7163',
};
const STYLE =
  'all: initial; position: fixed; width: fit-content; max-width: 80vw; padding: 6px 14px; border-radius: 16px; ' +
  'color: #fff; font: 600 13px/1.4 system-ui, sans-serif; box-shadow: 0 0 0 2px #fff; pointer-events: none';

/** Says on the page, above its dialogs, that Errand is listening. */
export function showBanner(text: string, look: keyof typeof LOOKS, signal: AbortSignal): void {
  const banner = document.createElement('errand-banner');
  banner.style.cssText = `${STYLE}; ${LOOKS[look]}`;
  banner.role = 'status';
  banner.popover = 'manual';
  banner.textContent = text;
  // The order may come before the document has a root, and a page that redraws its root drops the banner.
  const keeper = new MutationObserver(show);
  function show(): void {
    const root = document.documentElement;
    if (!root || banner.isConnected) return;
    root.append(banner);
    banner.showPopover();
    keeper.observe(root, { childList: true });
  }
  keeper.observe(document, { childList: true });
  show();
  signal.addEventListener('abort', () => {
    keeper.disconnect();
    banner.remove();
  });
}

export const isBanner = (element: Element): boolean => element.localName === 'errand-banner';
