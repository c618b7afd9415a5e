import type { Journal } from '../agent/journal';
import { messageOf } from '../protocol/failure';
import { readView } from '../tabs/reading';
import type { Kit } from '../tools/kit';

/** Tells an agent what its tab shows, or why that cannot be read. */
export async function observe(journal: Journal, { workspace, resultBudget }: Kit): Promise<void> {
  const note = await readView(workspace, resultBudget).then(
    ({ text, url }) => ({ source: 'page', text, url }) as const,
    (error) => ({ source: 'errand', text: messageOf(error) }) as const,
  );
  await journal.append({ type: 'note', ...note });
}
