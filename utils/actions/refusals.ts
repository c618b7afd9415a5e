// Refusals that no request shows by itself.

import { endpointOf } from '../lib/addresses';
import { ignore } from '../lib/waiting';
import type { ActionRecord } from '../tabs/action-record';
import type { Load } from '../tabs/navigation';
import { TOP_FRAME } from '../tabs/page-calls';
import type { Workspace } from '../tabs/workspace';
import { outcomeOf } from '../tabs/write-outcome';
import type { Writes } from '../tabs/writes';
import type { InspectedAction } from './inspect';

/** An approved link acts by its address alone, however harmless that looks. So its page's failure is the write's. */
export function noteFailedLoad({ approved, writes }: ActionRecord, load: Load | undefined): void {
  if (!approved || !load || writes.main.some(({ isIncidental }) => !isIncidental)) return;
  const { url, stage, status, error, method = 'GET' } = load;
  if (stage !== 'requested' && stage !== 'failed' && (status ?? 200) < 400) return;
  const id = crypto.randomUUID();
  writes.add({ id, key: id, method, url: endpointOf(url), isIncidental: false, isScripted: false });
  writes.update(id, { network: { status, error, frameId: TOP_FRAME } });
}

/** Asks the page that a form led to whether it shows that form again, marked as wrong. */
export async function checkForm(
  workspace: Workspace,
  { move, frameId }: InspectedAction,
  writes: Writes,
): Promise<void> {
  const write = writes.main.findLast(({ formFields }) => formFields) ?? writes.main.at(-1);
  const fields = write?.formFields ?? move.form?.fields.map(({ name }) => name);
  if (!write || !fields || outcomeOf(write).outcome === 'unknown') return;
  const landing = (write.formFields ? write.network?.frameId : undefined) ?? frameId;
  writes.update(write.id, { formErrors: await workspace.call(landing, 'formErrors', { fields }).catch(ignore) });
}
