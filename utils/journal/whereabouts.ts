import type { ApprovalCard } from '../protocol/cards';
import type { Move } from '../protocol/intent';

/** Where a control is that has no row to name its record: the page, a heading, and an address that has the record's number. */
export function whereaboutsOf({ page = '', url, form, href, openedFrom, target }: Move): string[] {
  const { heading = '', surroundings, dialog = '', inRow } = target;
  const isNews =
    !inRow && openedFrom === undefined && ![page, surroundings, dialog].some((text) => text.includes(heading));
  const hasNumber = (address = '') => /\d/.test(address.replace(/^\w+:\/\/[^/]*/, ''));
  const showsAddress = !inRow && hasNumber(url) && (form?.isUnaddressed || !hasNumber(form?.action ?? href));
  return [page, isNews ? heading : '', showsAddress ? url : ''].filter(Boolean);
}

/** The address of the document that an autosave is for, unless its card shows that already. */
export function documentOf({ isAutosave, intent, cause = [] }: ApprovalCard): string | undefined {
  if (!isAutosave || intent.kind !== 'request') return undefined;
  return cause.slice(-1).flatMap(whereaboutsOf).includes(intent.url) ? undefined : intent.url;
}
