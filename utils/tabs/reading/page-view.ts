import { hostOf } from '../../lib/addresses';
import type { RefDigests, Snapshot } from '../../protocol/page-reading';
import { TOP_FRAME } from '../page-calls';
import type { Workspace } from '../workspace';
import { askFrames, type FrameTree, repliesOf } from './frame-tree';
import type { PageView, Pdf } from './last-read';
import { framesOrPdf } from './pdf';

export type Scope = 'view' | 'page';

export async function look(
  workspace: Workspace,
  scope: Scope,
  { ref, refDigests }: { ref?: string; refDigests?: RefDigests },
): Promise<PageView> {
  const { tabId } = workspace;
  const rootId = ref === undefined ? TOP_FRAME : workspace.frameOf(ref);
  const asking = askFrames(workspace, rootId, (frameId, slot) => {
    return workspace.call(frameId, 'snapshot', slot ? { scope, clip: slot.clip } : { scope, ref, refDigests });
  });
  const tree = await framesOrPdf(workspace, asking);
  if ('pages' in tree) return viewOfPdf(tree, tabId);
  const snapshots = repliesOf(tree);
  const { url, title, document, outline, extent, navigation } = tree.reply;
  return {
    url,
    title,
    document,
    outline,
    extent,
    navigation,
    tabId,
    refDigests: tree.reply.refDigests,
    lines: linesOf(tree),
    beyond: snapshots.flatMap((snapshot) => snapshot.beyond),
    isWhole: snapshots.every((snapshot) => snapshot.isWhole),
    placeholders: tree.reply.placeholders,
    scroll: snapshots
      .map((snapshot) => snapshot.scroll)
      .filter((scroll) => scroll !== '0,0')
      .join(' '),
  };
}

function viewOfPdf({ url, document, pages }: Pdf, tabId: number): PageView {
  const lines = pages.flatMap((page, index) => [
    `## Page ${index + 1} of ${pages.length}`,
    ...(page.length > 0 ? page : ['No text: it may be a scan.']),
  ]);
  return {
    url,
    document,
    title: 'PDF',
    lines,
    beyond: [],
    isWhole: true,
    placeholders: 0,
    outline: [],
    extent: '',
    scroll: '',
    tabId,
    refDigests: {},
    navigation: { lines: [], refDigests: {} },
  };
}

function linesOf({ reply, inner }: FrameTree<Snapshot>): string[] {
  if (inner.length === 0) return reply.lines;
  return reply.lines.flatMap((line, index) => {
    const frame = inner.find(({ slot }) => slot.line === index);
    if (!frame) return [line];
    if (!frame.tree) return [`${line} left out. ${frame.refusal}`];
    const content = linesOf(frame.tree);
    if (content.length === 0) return [];
    return [`${line} ${hostOf(frame.tree.reply.url)}`.trim(), ...content, ...frame.tree.reply.outline, 'End of frame.'];
  });
}
