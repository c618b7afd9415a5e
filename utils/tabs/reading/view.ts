import { shorten } from '../../lib/text';
import { sleep } from '../../lib/waiting';
import type { RefDigests } from '../../protocol/page-reading';
import type { Workspace } from '../workspace';
import { changesBetween } from './changes';
import type { PageView } from './last-read';
import { look } from './page-view';
import { firstPart } from './parts';
import { knownNavigation, withoutRepeats } from './repeats';

export interface Reading {
  /** Empty when there is nothing to tell. */
  text: string;
  url: string;
  /** Another document, or another route of a single-page application, than the one last seen. */
  navigated: boolean;
  /** False when the content is as it was, even if the view moved. */
  changed: boolean;
  /** The same page in a new document, of which `text` has only the changes. */
  reloaded?: boolean;
  sameDocument?: boolean;
  newLine?: string;
}

const LONGEST_ADDRESS = 300;
const LOADING_PATIENCE_MS = 2500;
const LOADING_POLL_MS = 100;
const RELOADED = 'The page loaded again. The rest is as it was.';

/** What is on the screen of the current tab, with an outline of the rest. */
export async function readView(workspace: Workspace, budget: number): Promise<Reading> {
  const { now, navigated } = await lookAgain(workspace);
  return { text: present(workspace, now, budget), url: now.url, navigated, changed: true };
}

/** As `readView`, on a page that was just opened. */
export async function readNewPage(workspace: Workspace, budget: number, stop: AbortSignal): Promise<Reading> {
  const { before, now, navigated } = await lookAgain(workspace, ({ navigation }) => navigation.refDigests, stop);
  return { text: present(workspace, now, budget, before), url: now.url, navigated, changed: true };
}

/** What changed since the model last saw the current tab. */
export async function readChanges(workspace: Workspace, budget: number, stop: AbortSignal): Promise<Reading> {
  const { before, now, navigated } = await lookAgain(
    workspace,
    ({ navigation, refDigests }) => ({
      ...navigation.refDigests,
      ...refDigests,
    }),
    stop,
  );
  const { url } = now;
  const reloaded = before?.document !== now.document;
  const place = { url, navigated, ...(navigated && !reloaded && { sameDocument: true }) };
  const whole = (changed: boolean) => ({
    text: present(workspace, now, budget, navigated ? before : undefined),
    ...place,
    changed,
  });
  if (!before || (reloaded && !isSameView(now, before))) return whole(true);

  const changes = changesBetween(before, now);
  const changed = changes.changed || before.url !== url || reloaded;
  const header = headerOf(before) === headerOf(now) ? [] : [headerOf(now)];
  const text = [...(reloaded ? [RELOADED] : []), ...header, ...changes.lines].join('\n');
  if (changes.isMostlyNew || (reloaded && text.length >= textOf(now).length)) return whole(changed);
  return {
    text: firstPart(workspace.lastRead, url, text, budget),
    ...place,
    changed,
    newLine: changes.newLine,
    ...(reloaded && { reloaded }),
  };
}

/** Whether a new document shows the same part of the same page. No other page takes over refs. */
const isSameView = (now: PageView, before: PageView) =>
  now.scroll === before.scroll && Object.entries(now.refDigests).some(([key, ref]) => before.refDigests[key] === ref);

/** The whole page, or the part of it that a ref names. */
export async function readWhole(
  workspace: Workspace,
  budget: number,
  ref?: string,
): Promise<{ text: string; url: string }> {
  const view = await look(workspace, 'page', { ref });
  return { text: present(workspace, view, budget), url: view.url };
}

/** `inherited` picks the refs of the last view that a new document may take over. `stop` is that of an action's step. */
async function lookAgain(workspace: Workspace, inherited?: (before: PageView) => RefDigests, stop?: AbortSignal) {
  const before = workspace.lastRead.view;
  const refDigests = before?.tabId === workspace.tabId ? inherited?.(before) : undefined;
  const lookNow = () => look(workspace, 'view', { refDigests });
  const now = await (stop ? lookOnceLoaded(lookNow, before, stop) : lookNow());
  workspace.lastRead.view = { ...now, navigation: knownNavigation(before, now) };
  const navigated =
    before !== undefined && (before.document !== now.document || routeOf(before.url) !== routeOf(now.url));
  return { before, now, navigated };
}

/**
 * Waits out a new "Loading…": what replaces it may come by a poll or a socket, which no action is known to have caused.
 * One that the last view had too may stand on every page, and one that was scrolled to at the end of every list.
 */
async function lookOnceLoaded(
  lookNow: () => Promise<PageView>,
  before: PageView | undefined,
  stop: AbortSignal,
): Promise<PageView> {
  const deadline = Date.now() + LOADING_PATIENCE_MS;
  for (;;) {
    const now = await lookNow();
    const hasScrolled = now.url === before?.url && now.scroll !== before.scroll;
    if (now.placeholders <= (before?.placeholders ?? 0) || hasScrolled || stop.aborted || Date.now() > deadline)
      return now;
    await sleep(LOADING_POLL_MS);
  }
}

/** With the view that came `before`, the navigation that both have is left out. */
function present(workspace: Workspace, view: PageView, budget: number, before?: PageView): string {
  const isKnown = before?.tabId === view.tabId && textOf(before).length <= budget;
  const lines = isKnown ? withoutRepeats(before, view) : view.lines;
  return firstPart(workspace.lastRead, view.url, textOf({ ...view, lines }), budget);
}

function textOf(view: PageView): string {
  const lines = view.lines.length > 0 ? view.lines : ['Nothing readable is shown. If the page is still loading, wait.'];
  return [headerOf(view), ...lines, ...view.outline].join('\n');
}

function headerOf({ title, url }: PageView): string {
  return `Page: ${title && `${title} - `}${shorten(url, LONGEST_ADDRESS)}`;
}

/** An address without its query or anchor, which change as a page is filtered or scrolled. */
const routeOf = (url: string) => url.replace(/\?[^#]*/g, '').replace(/#(?![/!]).*/, '');
