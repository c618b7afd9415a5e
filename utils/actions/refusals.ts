// Refusals that no request shows by itself.

import { endpointOf } from '../lib/addresses';
import { ignore } from '../lib/waiting';
import type { Harm } from '../protocol/cards';
import type { Notices } from '../protocol/page-probe';
import type { ActionRecord } from '../tabs/action-record';
import type { Load } from '../tabs/navigation';
import { TOP_FRAME } from '../tabs/page-calls';
import type { Workspace } from '../tabs/workspace';
import { outcomeOf } from '../tabs/write-outcome';
import type { Writes } from '../tabs/writes';
import type { InspectedAction } from './inspect';

/** No application refuses with these. */
const SURE_STATUSES: (number | undefined)[] = [201, 202, 204];

/** An approved link acts by its address alone, however harmless that looks. So its page's failure is the write's. */
export function noteFailedLoad({ approved, writes }: ActionRecord, load: Load | undefined): void {
  if (!approved || !load || writes.main.some(({ isIncidental }) => !isIncidental)) return;
  const { url, stage, status, error, method = 'GET' } = load;
  if (stage !== 'requested' && stage !== 'failed' && (status ?? 200) < 400) return;
  const id = crypto.randomUUID();
  writes.add({ id, key: id, method, url: endpointOf(url), isIncidental: false, isScripted: false });
  writes.update(id, { network: { status, error, frameId: TOP_FRAME } });
}

/** Asks the page whether it shows the form again, marked as wrong, or an error that it did not show before. */
export async function checkPage(
  workspace: Workspace,
  { move, frameId }: InspectedAction,
  writes: Writes,
  harm: Harm | undefined,
): Promise<void> {
  const write = writes.main.findLast(({ formFields }) => formFields) ?? writes.main.at(-1);
  if (!write || outcomeOf(write).outcome === 'unknown') return;
  const { id, formFields, notices, isIncidental, page } = write;
  const fields = formFields ?? move.form?.fields.map(({ name }) => name);
  const landing = (formFields ? write.network?.frameId : undefined) ?? frameId;
  const isSole = writes.main.every((each) => each === write || outcomeOf(each).outcome === 'accepted');
  const isSure = page?.delivery === 'done' || SURE_STATUSES.includes(page?.status);
  const before = isSole && !isSure && !isIncidental ? notices : undefined;
  const isDelete = write.method === 'DELETE' || harm === 'delete';
  // A form that is sent into a hidden frame has its answer shown by the page around it.
  async function errorsIn(frames: number[], before: Notices): Promise<string[]> {
    const asking = frames.map((frame) => workspace.call(frame, 'pageErrors', { before, isDelete }).catch(() => []));
    return (await Promise.all(asking)).flat();
  }
  const [formErrors, pageErrors] = await Promise.all([
    fields && workspace.call(landing, 'formErrors', { fields }).catch(ignore),
    before && errorsIn([...new Set([landing, frameId])], before),
  ]);
  writes.update(id, { formErrors, pageErrors });
}
