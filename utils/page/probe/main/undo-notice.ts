import { type Action, isRecent } from './causes';

const NOTICES =
  '[role=status], [role=alert], [aria-live], [class*=toast i], [class*=snack i], [id*=toast i], [id*=snack i]';
const UNDO =
  /\bundo\b|rückgängig|annuler|deshacer|desfazer|annulla|ongedaan|ångra|fortryd|angre|kumoa|cofnij|geri al|vrátit|visszavon|urungkan|hoàn tác|отменить|вернуть|скасувати|تراجع|撤销|撤銷|復原|元に戻す|取り消|실행 ?취소|되돌리기/i;
/** A page sends the change a moment after its notice has gone. */
const AFTERMATH_MS = 1000;

const offeredAt = new WeakMap<Action, number>();

/** A page that offers "Undo" in a passing notice may not have sent the change yet. */
export function offersUndo(): boolean {
  return [...document.querySelectorAll(NOTICES)].some(
    (notice) => UNDO.test(notice.textContent ?? '') && notice.checkVisibility({ visibilityProperty: true }),
  );
}

/** The action has sent nothing, and the page offers to undo it or did so just now. */
export function isPutOff(action: Action): boolean {
  if (action.hasWritten || action.wasDenied || !isRecent(action.activeAt)) return false;
  if (offersUndo()) offeredAt.set(action, performance.now());
  return performance.now() < (offeredAt.get(action) ?? -AFTERMATH_MS) + AFTERMATH_MS;
}
