import browser from 'webextension-polyfill';

/** Calls back when the tab is closed or shows another document. Returns a function that stops watching. */
export function onPageGone(tab: number, callback: () => void): () => void {
  const onRemoved = (tabId: number) => tabId === tab && callback();
  const onCommitted = ({ tabId, frameId }: { tabId: number; frameId: number }) => frameId === 0 && onRemoved(tabId);
  browser.tabs.onRemoved.addListener(onRemoved);
  browser.webNavigation.onCommitted.addListener(onCommitted);
  return () => {
    browser.tabs.onRemoved.removeListener(onRemoved);
    browser.webNavigation.onCommitted.removeListener(onCommitted);
  };
}
