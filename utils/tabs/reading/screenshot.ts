import browser from 'webextension-polyfill';
import { fromBase64 } from '../../lib/base64';
import { Failure, messageOf } from '../../lib/failure';
import { sleep } from '../../lib/waiting';
import type { Box, Survey } from '../../protocol/page-reading';
import { TOP_FRAME } from '../page-calls';
import type { Workspace } from '../workspace';
import { askFrames, type FrameTree } from './frame-tree';

/** Chrome allows two captures a second. */
const CAPTURE_INTERVAL_MS = 600;
/** Anthropic refuses a larger image once a request has more than 20. */
const LONGEST_SIDE = 2000;
const MARK_COLOUR = '#d6006c';
const LABEL_HEIGHT = 14;
const HIDDEN_TAB =
  "Chrome cannot capture a tab that is not showing, and the task's tab is behind another. Use read_page, or ask the user to bring the tab to the front.";

type Size = Pick<Survey, 'width' | 'height'> & { shrunk: number };
type Overlay = Pick<Survey, 'controls' | 'secrets'>;

/** The current tab's view, with refs drawn on it and secrets painted over. A pixel is `shrunk` CSS pixels: as a rule, one. */
export async function takeScreenshot(workspace: Workspace) {
  const surveyFrames = () =>
    askFrames(workspace, TOP_FRAME, (frameId, slot) => workspace.call(frameId, 'survey', { clip: slot?.clip }));
  const before = await surveyFrames();
  const capture = await captureTab(workspace.tabId);
  // The page may have moved, or left for another site, while it was captured.
  const after = await surveyFrames();
  const { url, width, height } = after.reply;
  const { controls, secrets } = overlayOf(after);
  const overlay = { controls, secrets: [...secrets, ...overlayOf(before).secrets] };
  const shrunk = Math.max(1, Math.ceil((Math.max(width, height) / LONGEST_SIDE) * 4) / 4);
  return { url, width, height, shrunk, image: await paint(capture, { width, height, shrunk }, overlay) };
}

async function captureTab(tabId: number): Promise<Blob> {
  const dataUrl = 'captureTab' in browser.tabs ? await browser.tabs.captureTab(tabId) : await captureIfShowing(tabId);
  return fromBase64(dataUrl.slice(dataUrl.indexOf(',') + 1), 'image/png');
}

/** Chrome captures whichever tab is in front, so a picture is dropped if any other came forward meanwhile. */
async function captureIfShowing(tabId: number, mayRetry = true): Promise<string> {
  const activatedIn = new Set<number>();
  const note = ({ windowId }: { windowId: number }) => activatedIn.add(windowId);
  browser.tabs.onActivated.addListener(note);
  try {
    const { active, windowId } = await browser.tabs.get(tabId);
    if (!active || windowId === undefined) throw new Failure(HIDDEN_TAB);
    const dataUrl = await browser.tabs.captureVisibleTab(windowId, { format: 'png' });
    const now = await browser.tabs.get(tabId);
    if (!now.active || now.windowId !== windowId || activatedIn.has(windowId)) throw new Failure(HIDDEN_TAB);
    return dataUrl;
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (!mayRetry) throw new Failure(`The tab could not be captured: ${messageOf(error)}`, 'Use read_page.');
    await sleep(CAPTURE_INTERVAL_MS);
    return await captureIfShowing(tabId, false);
  } finally {
    browser.tabs.onActivated.removeListener(note);
  }
}

/** In the coordinates of the tree's outermost frame. A frame that was not surveyed may hold anything. */
function overlayOf({ reply, inner }: FrameTree<Survey>): Overlay {
  const overlay = { controls: [...reply.controls], secrets: [...reply.secrets] };
  for (const { slot, tree } of inner) {
    const { controls, secrets } = tree ? overlayOf(tree) : { controls: [], secrets: [slot.clip] };
    overlay.controls.push(...controls.map(({ ref, box }) => ({ ref, box: shift(box, slot.box) })));
    overlay.secrets.push(...secrets.map((box) => shift(box, slot.box)));
  }
  return overlay;
}

const shift = (box: Box, { left, top }: Box): Box => ({
  left: box.left + left,
  top: box.top + top,
  right: box.right + left,
  bottom: box.bottom + top,
});

async function paint(capture: Blob, { width, height, shrunk }: Size, { controls, secrets }: Overlay): Promise<Blob> {
  const canvas = new OffscreenCanvas(Math.round(width / shrunk), Math.round(height / shrunk));
  const pen = canvas.getContext('2d');
  if (!pen) throw new Failure('The screenshot could not be drawn.', 'Use read_page.');
  pen.scale(1 / shrunk, 1 / shrunk);
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(await createImageBitmap(capture), 0, 0, width, height);
  for (const { left, top, right, bottom } of secrets) pen.fillRect(left, top, right - left, bottom - top);

  Object.assign(pen, { font: `bold ${11 * shrunk}px sans-serif`, textBaseline: 'top', strokeStyle: MARK_COLOUR });
  for (const { box } of controls) pen.strokeRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  for (const { ref, box } of controls) {
    const x = Math.max(box.left, 0);
    const y = Math.max(box.top - LABEL_HEIGHT * shrunk, 0);
    pen.fillStyle = MARK_COLOUR;
    pen.fillRect(x, y, pen.measureText(ref).width + 4, LABEL_HEIGHT * shrunk);
    pen.fillStyle = 'white';
    pen.fillText(ref, x + 2, y + 2);
  }
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
