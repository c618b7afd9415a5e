import type { Routine } from '../../utils/protocol/routines';
import { blanksFor } from '../../utils/routines/batches/plan';
import { isTableName } from '../../utils/routines/batches/summary';
import { inputsFor, parseInputs } from '../../utils/routines/inputs';
import type { Values } from '../../utils/routines/steps';
import { routineNamedBy } from '../client/routines';
import type { Draft } from '../composer/draft';
import { BatchPreview } from './preview';
import { useBatch } from './use-batch';

const typedInputs = (text: string, routine: Routine): Values => parseInputs(text.trim().replace(/^\S+/, ''), routine);

/** Half-typed inputs are no fault until they are sent. */
function inputsSoFar(text: string, routine: Routine): Values {
  try {
    return typedInputs(text, routine);
  } catch {
    return {};
  }
}

/** While the task box names a routine and has one table attached: that batch's preview, and how to send it. */
export function useBatchDraft(draft: Draft) {
  const [text, files] = [draft.text.value, draft.files.value];
  const [table, another] = files.filter(({ name }) => isTableName(name));
  const routine = routineNamedBy(text);
  const batch = useBatch(routine, another ? undefined : table, routine ? inputsSoFar(text, routine) : {});
  if (!batch) return undefined;
  return {
    view: (
      <div class="batch-draft">
        <BatchPreview batch={batch} />
      </div>
    ),
    async send(): Promise<void> {
      // Throws for a mistyped input.
      const { routine } = batch;
      inputsFor(routine, typedInputs(text, routine), blanksFor(batch.sources));
      await batch.start(files);
      draft.files.value = draft.files.value.filter((file) => !files.includes(file));
      if (draft.text.value === text) draft.text.value = '';
    },
  };
}
