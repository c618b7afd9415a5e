import type { ToolContext } from '../../actions/context';
import { resultBudgetOf } from '../../agent/budget';
import { attachmentsOf, collectedFilesOf } from '../../journal/attachments';
import { eventsOf } from '../../journal/runs';
import { Failure } from '../../lib/failure';
import type { DriverEnvironment } from './environment';
import { saveMemory } from './memories';

/** What only some drivers give. */
type Particulars = Pick<ToolContext, 'delegate' | 'handOff' | 'runScript' | 'seesImages' | 'mayHaveDecimalComma'>;

/** Where no model of ours reads the results. A client's shares its window with other work. */
export const DEFAULT_RESULT_BUDGET = resultBudgetOf({ contextWindow: 32_000 });

const refuse = () => Promise.reject(new Failure('Only a model can pass work on.'));

export function toolContextFor(
  { journal, store, workspace, onProgress }: DriverEnvironment,
  resultBudget: () => number,
  particulars: Partial<Particulars> = {},
): ToolContext {
  return {
    delegate: refuse,
    handOff: refuse,
    runScript: refuse,
    seesImages: false,
    ...particulars,
    workspace,
    blobs: store.blobs,
    get resultBudget() {
      return resultBudget();
    },
    searchUrl: store.settings.current.searchUrl,
    attachments: () => attachmentsOf(journal.events),
    secrets: journal.secrets,
    conceal: journal.conceal,
    collected: () => collectedFilesOf(journal.events),
    async noteFileRead({ id }) {
      const site = `file:${id}`;
      const isKnown = eventsOf(journal.events, 'site_read').some((event) => event.site === site);
      if (!isKnown) await journal.append({ type: 'site_read', site });
    },
    showCollected: (collected) => onProgress({ collected }),
    saveMemory: (memory) => saveMemory(store, memory),
  };
}
