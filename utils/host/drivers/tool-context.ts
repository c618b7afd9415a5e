import type { ToolContext } from '../../actions/context';
import { attachmentsOf } from '../../journal/attachments';
import { Failure } from '../../lib/failure';
import type { DriverEnvironment } from './environment';
import { saveMemory } from './memories';

type Teamwork = Pick<ToolContext, 'delegate' | 'handOff'>;

const refuse = () => Promise.reject(new Failure('Only a model can pass work on.'));

export function toolContextFor(
  { journal, store, workspace }: DriverEnvironment,
  resultBudget: () => number,
  teamwork: Teamwork = { delegate: refuse, handOff: refuse },
): ToolContext {
  return {
    ...teamwork,
    workspace,
    blobs: store.blobs,
    get resultBudget() {
      return resultBudget();
    },
    searchUrl: store.settings.current.searchUrl,
    attachments: () => attachmentsOf(journal.events),
    secrets: journal.secrets,
    conceal: journal.conceal,
    saveMemory: (memory) => saveMemory(store, memory),
  };
}
