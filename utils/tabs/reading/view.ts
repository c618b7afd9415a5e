import type { Workspace } from '../workspace';
import { changesBetween } from './changes';
import type { Sight } from './last-read';
import { firstPart } from './parts';
import { look } from './sight';

export interface Reading {
  /** Empty when there is nothing to tell. */
  text: string;
  url: string;
  /** Another document, or another route of a single-page application, than the one last seen. */
  navigated: boolean;
  /** False when the content is as it was, even if the view moved. */
  changed: boolean;
}

const LONGEST_ADDRESS = 300;

/** What is on the screen of the current tab, with an outline of the rest. */
export async function readView(workspace: Workspace, budget: number): Promise<Reading> {
  const { now, navigated } = await lookAgain(workspace);
  return { text: present(workspace, now, budget), url: now.url, navigated, changed: true };
}

/** What changed since the model last saw the current tab. */
export async function readChanges(workspace: Workspace, budget: number): Promise<Reading> {
  const { before, now, navigated } = await lookAgain(workspace);
  const { url } = now;
  if (!before || before.document !== now.document)
    return { text: present(workspace, now, budget), url, navigated, changed: true };
  const changes = changesBetween(before, now);
  const changed = changes.changed || before.url !== url;
  if (changes.isMostlyNew) return { text: present(workspace, now, budget), url, navigated, changed };
  const header = headerOf(before) === headerOf(now) ? [] : [headerOf(now)];
  return {
    text: firstPart(workspace.lastRead, url, [...header, ...changes.lines].join('\n'), budget),
    url,
    navigated,
    changed,
  };
}

/** The whole page, or the part of it that a ref names. */
export async function readWhole(
  workspace: Workspace,
  budget: number,
  ref?: string,
): Promise<{ text: string; url: string }> {
  const sight = await look(workspace, 'page', ref);
  return { text: present(workspace, sight, budget), url: sight.url };
}

async function lookAgain(workspace: Workspace) {
  const before = workspace.lastRead.view;
  const now = await look(workspace, 'view');
  workspace.lastRead.view = now;
  const navigated =
    before !== undefined && (before.document !== now.document || routeOf(before.url) !== routeOf(now.url));
  return { before, now, navigated };
}

function present(workspace: Workspace, sight: Sight, budget: number): string {
  const lines = sight.lines.length > 0 ? sight.lines : ['Nothing readable is shown.'];
  return firstPart(workspace.lastRead, sight.url, [headerOf(sight), ...lines, ...sight.outline].join('\n'), budget);
}

function headerOf({ title, url }: Sight): string {
  const address = url.length > LONGEST_ADDRESS ? `${url.slice(0, LONGEST_ADDRESS)}…` : url;
  return `Page: ${title && `${title} - `}${address}`;
}

/** An address without its query or anchor, which change as a page is filtered or scrolled. */
const routeOf = (url: string) => url.replace(/\?[^#]*/g, '').replace(/#(?![/!]).*/, '');
