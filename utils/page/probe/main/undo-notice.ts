import { type Action, isRecent } from './causes';

const NOTICES =
  '[role=status], [role=alert], [aria-live], [class*=toast i], [class*=snack i], [id*=toast i], [id*=snack i]';
const UNDO =
  /\bundo\b|rückgängig|annuler|deshacer|desfazer|annulla|ongedaan|ångra|fortryd|angre|kumoa|cofnij|geri al|vrátit|visszavon|urungkan|hoàn tác|отменить|вернуть|скасувати|تراجع|撤销|撤銷|復原|元に戻す|取り消|실행 ?취소|되돌리기/i;
/** A page sends the change a moment after its notice has gone. */
const AFTERMATH_MS = 1000;

const offeredAt = new WeakMap<Action, number>();
/** The action after which each notice was first seen with these words. One that came with the page has none. */
const authors = new WeakMap<Element, { action?: Action; words: string }>();

const undoNotices = (): Element[] =>
  [...document.querySelectorAll(NOTICES)].filter(
    (notice) => UNDO.test(notice.textContent) && notice.checkVisibility({ visibilityProperty: true }),
  );

/** A page that offers "Undo" in a passing notice may not have sent the change yet. */
export const offersUndo = (): boolean => undoNotices().length > 0;

/** The action has sent nothing, and has raised such a notice. An approved one may wait behind an earlier notice. */
export function mayWriteLater(action: Action | undefined): boolean {
  const isOwn = (notice: Element) => {
    const words = notice.textContent.replace(/\d+ ?s\b/, '');
    if (authors.get(notice)?.words !== words) authors.set(notice, { action, words });
    return authors.get(notice)?.action === action;
  };
  const own = undoNotices().filter(isOwn);
  if (!action || !(own.length > 0 || action.permit.approved) || !isPutOff(action)) return false;
  action.hasPutOff = true;
  return true;
}

/** The action has sent nothing, and the page offers to undo it or did so just now. */
export function isPutOff(action: Action): boolean {
  if (action.wroteAt || action.wasDenied || !isRecent(action.activeAt)) return false;
  if (offersUndo()) offeredAt.set(action, performance.now());
  return performance.now() < (offeredAt.get(action) ?? -AFTERMATH_MS) + AFTERMATH_MS;
}
