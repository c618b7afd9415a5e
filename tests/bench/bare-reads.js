import { VIEWPORT } from './errand.js';

/** The milliseconds that the browser takes to answer what a snapshot asks of each element, on a fresh load. */
export async function timeBareReads(errand, url) {
  const { page, tabId } = await errand.open('about:blank');
  try {
    await page.setViewport(VIEWPORT);
    await page.goto(url, { timeout: 0 });
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    const injection = `{ target: { tabId: ${tabId} }, func: ${askOfEachElement} }`;
    const [{ result }] = await errand.evaluate(`chrome.scripting.executeScript(${injection})`);
    return result;
  } finally {
    await page.close();
  }
}

/** Runs as a content script, and does nothing with the answers. */
function askOfEachElement() {
  const OF_ANY = ['display', 'position', 'opacity', 'clipPath', 'overflowY', 'cursor', 'backgroundColor'];
  const OF_TEXT = ['visibility', 'fontSize', 'textIndent', 'color'];
  function ask(element) {
    if (!element.checkVisibility()) return;
    const style = getComputedStyle(element);
    element.getBoundingClientRect();
    if (/^(?:div|span|p|section|h\d)$/.test(element.localName)) chrome.dom.openOrClosedShadowRoot(element);
    let hasText = false;
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === Node.ELEMENT_NODE) ask(child);
      else if (child.nodeType === Node.TEXT_NODE) hasText ||= child.data.trim() !== '';
    }
    for (const property of OF_ANY) style[property];
    if (hasText) for (const property of OF_TEXT) style[property];
  }
  const start = performance.now();
  ask(document.documentElement);
  return performance.now() - start;
}
