import type { ToolContext } from '../../actions/context';
import type { Journal } from '../../agent/journal';
import { messageOf } from '../../lib/failure';
import { readView } from '../../tabs/reading';

/** Tells an agent what its tab shows, or why that cannot be read. */
export async function observe(journal: Journal, { workspace, resultBudget }: ToolContext): Promise<void> {
  const note = await readView(workspace, resultBudget).then(
    ({ text, url }) => ({ source: 'page', text, url }) as const,
    (error) => ({ source: 'errand', text: messageOf(error) }) as const,
  );
  await journal.append({ type: 'note', ...note });
}
