import { fold, hasPhrase, scoreOf, snippetOf, toQuery } from '../../lib/search';
import type { Target } from '../../protocol/intent';
import type { Match } from '../../protocol/page-reading';
import { TOP_FRAME } from '../page-calls';
import type { Workspace } from '../workspace';
import { askFrames, refusalsOf, repliesOf } from './frame-tree';
import type { Pdf } from './last-read';
import { framesOrPdf } from './pdf';

const MOST_MATCHES = 25;
/** Kept for matches in text, which many controls would otherwise crowd out. */
const TEXT_MATCHES = 5;
const OTHER_WAYS = 'Try fewer or other words, or open a menu. Some pages show more only when scrolled.';
const BY_HOVERING = 'Rows here show more controls on hover: find the row, and click it with how "hover".';

interface Wanted {
  text: string;
  role?: string;
}

/** A role is often a wrong guess, so where nothing has it, the words alone are tried. */
export async function findOnPage(workspace: Workspace, wanted: Wanted, budget: number) {
  const { total, ...found } = await search(workspace, wanted, budget);
  if (total > 0 || !wanted.role || !wanted.text.trim()) return found;
  const { text, url, controls } = await search(workspace, { text: wanted.text }, budget);
  return { text: `Nothing with that role matches. With any role:\n${text}`, url, controls };
}

async function search(workspace: Workspace, wanted: Wanted, budget: number) {
  const asking = askFrames(workspace, TOP_FRAME, (frameId) =>
    workspace.call(frameId, 'find', { ...wanted, most: MOST_MATCHES }),
  );
  const tree = await framesOrPdf(workspace, asking);
  const replies = 'pages' in tree ? [findInPdf(tree, wanted.text)] : repliesOf(tree);
  const refusals = 'pages' in tree ? [] : refusalsOf(tree);
  const total = replies.reduce((sum, reply) => sum + reply.total, 0);
  const matches = best(replies.flatMap((reply) => reply.matches));
  const lines = withinBudget(
    matches.map(({ line }) => line),
    budget,
  );
  const frames = 'pages' in tree ? [] : repliesOf(tree);
  const opener = frames.find((frame) => frame.opener)?.opener;
  const otherWays = frames.some((frame) => frame.hasMoreOnHover) ? BY_HOVERING : OTHER_WAYS;
  const notes = [
    total === 0 && `No match. ${opener ? `There may be one once you open ${opener}` : otherWays}`,
    total > lines.length && `${total - lines.length} more matches. Add words from the row, or a role.`,
    ...new Set(refusals.map((refusal) => `A frame was not searched. ${refusal}`)),
  ];
  return {
    total,
    controls: matches.flatMap(({ ref, line }) => (ref ? { ref, text: line } : [])),
    text: [...lines, ...notes.filter(Boolean)].join('\n'),
    url: 'pages' in tree ? tree.url : tree.reply.url,
  };
}

/** Everything on the page with this role and, if one is given, this name. */
export async function locate(
  workspace: Workspace,
  role: string,
  name: string | undefined,
): Promise<{ targets: Target[]; url: string }> {
  const tree = await askFrames(workspace, TOP_FRAME, (frameId) => workspace.call(frameId, 'locate', { role, name }));
  return { targets: repliesOf(tree).flatMap((reply) => reply.targets), url: tree.reply.url };
}

/** A text that is only in a `field` may be what was typed there, and so says nothing of the page's answer. */
export async function whereIsText(workspace: Workspace, text: string): Promise<'page' | 'field' | undefined> {
  const asking = askFrames(workspace, TOP_FRAME, (frameId) => workspace.call(frameId, 'hasText', { text }));
  const tree = await framesOrPdf(workspace, asking);
  if ('pages' in tree) return hasPhrase(toQuery(text), fold(tree.pages.flat().join(' '))) ? 'page' : undefined;
  const replies = repliesOf(tree);
  if (replies.some(({ found }) => found)) return 'page';
  return replies.some(({ isInField }) => isInField) ? 'field' : undefined;
}

/** By page, since a PDF's lines break anywhere. */
function findInPdf({ pages }: Pdf, text: string): { matches: Match[]; total: number } {
  const query = toQuery(text);
  const matches = pages.flatMap((lines, index) => {
    const page = lines.join(' ');
    const score = query.phrase === '' ? 0 : scoreOf(query, fold(page));
    return score > 0 ? { line: `Page ${index + 1}: ${snippetOf(query, page)}`, isControl: false, score } : [];
  });
  return { matches, total: matches.length };
}

function best(matches: Match[]): Match[] {
  const ranked = matches.toSorted((a, b) => b.score - a.score);
  const texts = ranked.filter((match) => !match.isControl);
  const controls = ranked
    .filter((match) => match.isControl)
    .slice(0, MOST_MATCHES - Math.min(texts.length, TEXT_MATCHES));
  return [...controls, ...texts].slice(0, MOST_MATCHES);
}

function withinBudget(lines: string[], budget: number): string[] {
  let used = 0;
  return lines.filter((line, index) => {
    used += line.length + 1;
    return index === 0 || used < budget - 200;
  });
}
