import type { Match } from '../../protocol/page-reading';
import { TOP_FRAME } from '../page-calls';
import type { Workspace } from '../workspace';
import { askFrames, refusalsOf, repliesOf } from './frame-tree';

const MOST_MATCHES = 25;
/** Kept for matches in text, which many controls would otherwise crowd out. */
const TEXT_MATCHES = 5;

export async function findOnPage(workspace: Workspace, wanted: { text: string; role?: string }, budget: number) {
  const tree = await askFrames(workspace, TOP_FRAME, (frameId) =>
    workspace.call(frameId, 'find', { ...wanted, most: MOST_MATCHES }),
  );
  const replies = repliesOf(tree);
  const total = replies.reduce((sum, reply) => sum + reply.total, 0);
  const lines = withinBudget(best(replies.flatMap((reply) => reply.matches)), budget);
  const notes = [
    total === 0 && 'No match. Try fewer or other words, or no role. A long list may load more when scrolled.',
    total > lines.length && `${total - lines.length} more matches. Add words from the row, or a role.`,
    ...new Set(refusalsOf(tree).map((refusal) => `A frame was not searched. ${refusal}`)),
  ];
  return { text: [...lines, ...notes.filter(Boolean)].join('\n'), url: tree.reply.url };
}

export async function pageHasText(workspace: Workspace, text: string): Promise<boolean> {
  const tree = await askFrames(workspace, TOP_FRAME, (frameId) => workspace.call(frameId, 'hasText', { text }));
  return repliesOf(tree).some((reply) => reply.found);
}

function best(matches: Match[]): string[] {
  const ranked = matches.toSorted((a, b) => b.score - a.score);
  const texts = ranked.filter((match) => !match.isControl);
  const controls = ranked
    .filter((match) => match.isControl)
    .slice(0, MOST_MATCHES - Math.min(texts.length, TEXT_MATCHES));
  return [...controls, ...texts].slice(0, MOST_MATCHES).map((match) => match.line);
}

function withinBudget(lines: string[], budget: number): string[] {
  let used = 0;
  return lines.filter((line, index) => {
    used += line.length + 1;
    return index === 0 || used < budget - 200;
  });
}
