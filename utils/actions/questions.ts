import type { Harm } from '../protocol/cards';
import type { Detail } from '../protocol/details';
import { says } from '../safety/vocabulary';
import { toWords } from '../safety/vocabulary/words';
import type { ActionRecord } from '../tabs/action-record';
import type { Load } from '../tabs/navigation';
import { TOP_FRAME } from '../tabs/page-calls';
import type { Workspace } from '../tabs/workspace';
import type { TrackedWrite } from '../tabs/write-outcome';

/** A page that saves in the browser may well ask something afterwards. */
const ASKED_ABOUT = ['delete', 'pay', 'send', 'publish', 'account'] as const;

/** Tells of an approved step that has only led to a question. An address that seemed to act then has not. */
export async function questionAfter(
  workspace: Workspace,
  { approved, writes, holds }: ActionRecord,
  harm: Harm | undefined,
  load: Load | undefined,
): Promise<Detail[]> {
  // A form of ticked rows is handed back for its delete to be confirmed.
  const broughtPage = ({ method, formFields, network }: TrackedWrite) =>
    (method === 'GET' || (formFields && harm === 'delete')) && network?.status === 200 && load;
  const asked = ASKED_ABOUT.find((each) => each === harm);
  if (!approved || !asked || holds.length > 0 || !writes.main.every(broughtPage)) return [];
  const answers = await workspace
    .call(TOP_FRAME, 'answersOnOffer', { isNewPage: Boolean(load), fields: writes.main[0]?.formFields })
    .catch(() => []);
  if (!answers.map(toWords).some((name) => says.affirm.leads(name) || says[asked].within(name))) return [];
  writes.clear();
  return [{ kind: 'question' }];
}
