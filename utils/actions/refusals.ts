// Refusals that no request shows by itself.

import { endpointOf } from '../lib/addresses';
import { brief } from '../lib/text';
import { ignore } from '../lib/waiting';
import type { Harm } from '../protocol/cards';
import type { Notices } from '../protocol/page-probe';
import { says } from '../safety/vocabulary';
import { objects, refusesInWords, saysDone } from '../safety/vocabulary/outcomes';
import { toWords } from '../safety/vocabulary/words';
import type { ActionRecord } from '../tabs/action-record';
import type { Load } from '../tabs/navigation';
import { TOP_FRAME } from '../tabs/page-calls';
import type { Workspace } from '../tabs/workspace';
import { outcomeOf } from '../tabs/write-outcome';
import type { InspectedAction } from './inspect';

const LONGEST_ALERT = 300;
/** What a sign-in page says of the session, and not of the form. */
const SIGNED_OUT =
  /(log|sign)\w* ?(out|off)|ses+i[oó]n|sessão|abgemeldet|déconne|disconne|выш|выход|退出|登出|ログアウト|로그아웃/i;
/** No application refuses with these. */
const SURE_STATUSES: (number | undefined)[] = [201, 202, 204];

/** An approved link acts by its address alone, however harmless that looks. So its page's failure is the write's. */
export function noteFailedLoad(
  { approved, writes }: ActionRecord,
  load: Load | undefined,
  pageErrors: string[] = [],
): void {
  if (!approved || !load || writes.main.some(({ isIncidental }) => !isIncidental)) return;
  const { url, stage, status, error, method = 'GET' } = load;
  if (stage !== 'requested' && stage !== 'failed' && (status ?? 200) < 400 && pageErrors.length === 0) return;
  const id = crypto.randomUUID();
  writes.add({ id, key: id, method, url: endpointOf(url), isIncidental: false, isScripted: false });
  writes.update(id, { network: { status, error, frameId: TOP_FRAME }, pageErrors });
}

/** The answer to a form in a frame, or to an approved link, may be shown by the top page. So its notices are noted first. */
export async function noticesAround(
  workspace: Workspace,
  { move, frameId }: InspectedAction,
  approved: boolean,
): Promise<Notices | undefined> {
  const isNeeded = move.form ? frameId !== TOP_FRAME : approved && move.href;
  return isNeeded ? workspace.call(TOP_FRAME, 'notices', {}).catch(ignore) : undefined;
}

/** The errors on the page that an approved link has led to. */
export async function errorsAfterLink(
  workspace: Workspace,
  { writes }: ActionRecord,
  around: Notices | undefined,
): Promise<string[]> {
  if (!around || writes.main.length > 0) return [];
  // Another page has banners of its own, so red alone says nothing.
  const errors = await workspace.call(TOP_FRAME, 'pageErrors', { before: around, isDelete: false }).catch(() => []);
  return errors.filter(objects);
}

/** What the page's own script objects to, if something was submitted and nothing left. A search may just have found nothing. */
export async function objectionTo(
  { move: { form, gesture, href }, link }: InspectedAction,
  { writes, holds, alerts, approved }: ActionRecord,
): Promise<string | undefined> {
  const isSearch = form?.isSearch && says.browse.within(toWords(form.submitter));
  const maySubmit = form ? !isSearch : ['activate', 'upload'].includes(gesture) && !href;
  if (!maySubmit || writes.main.length + holds.length > 0 || link.lost.aborted) return undefined;
  const shown = await link.call('objections', {}).catch(() => []);
  const objections = shown.length === 0 && (approved || form) ? refusalAmong(alerts) : shown;
  const verdict = gesture === 'upload' ? 'The page refused that.' : 'The form was not sent.';
  return objections.length > 0 ? [verdict, ...objections].join(' ') : undefined;
}

const refusalAmong = (alerts: ActionRecord['alerts']): string[] =>
  alerts.flatMap(({ text }) => (refusesInWords(text) ? brief(text, LONGEST_ALERT) : [])).slice(0, 1);

/** Asks the page whether it shows the form again, marked as wrong, or an error that it did not show before. */
export async function checkPage(
  workspace: Workspace,
  { move, frameId }: InspectedAction,
  { writes, alerts }: ActionRecord,
  { harm, around }: { harm?: Harm; around?: Notices },
): Promise<void> {
  const write = writes.main.findLast(({ formFields }) => formFields) ?? writes.main.at(-1);
  if (!write) return;
  const { outcome, cause } = outcomeOf(write);
  if (outcome === 'unknown') return cause === 'sign-in' ? checkSignIn(workspace, writes, write.id) : undefined;
  const { id, formFields, notices, page } = write;
  const fields = formFields ?? move.form?.fields.map(({ name }) => name);
  const landing = (formFields ? write.network?.frameId : undefined) ?? frameId;
  // Another write's failure would explain an error as well.
  const isSole = writes.main.every((each) => each === write || outcomeOf(each).outcome === 'accepted');
  const isInDoubt = isSole && page?.delivery !== 'done' && !SURE_STATUSES.includes(page?.status);
  const isDelete = write.method === 'DELETE' || harm === 'delete';
  const befores = new Map([
    [TOP_FRAME, around],
    [frameId, notices],
    [landing, notices],
  ]);
  const [formErrors, ...pageErrors] = await Promise.all([
    fields && workspace.call(landing, 'formErrors', { fields, standing: notices?.errors }).catch(ignore),
    ...[...befores].map(([frame, before]) =>
      before && isInDoubt ? workspace.call(frame, 'pageErrors', { before, isDelete, fields }).catch(() => []) : [],
    ),
  ]);
  const alerted = isInDoubt ? refusalAmong(alerts.filter(({ followsWrite }) => followsWrite)) : [];
  writes.update(id, {
    formErrors,
    pageErrors: [...alerted, ...pageErrors.flat()],
  });
}

/** The sign-in page that a form has led to may say that it was done, or that the session had ended before. */
async function checkSignIn(workspace: Workspace, writes: ActionRecord['writes'], id: string): Promise<void> {
  const { successes = [], errors = [] } = (await workspace.call(TOP_FRAME, 'notices', {}).catch(ignore)) ?? {};
  const hasReceipt = successes.some((text) => saysDone(text) && !SIGNED_OUT.test(text));
  writes.update(id, { hasReceipt, pageErrors: hasReceipt ? [] : errors.filter((text) => SIGNED_OUT.test(text)) });
}
