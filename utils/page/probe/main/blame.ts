// Which action must answer for a write.
import type { Harm } from '../../../protocol/cards';
import { HOLD_WINDOW_MS } from '../../../protocol/probe-marks';
import type { Action, Cause, Causes } from './causes';
import { isRecent, isTrace } from './causes';

/** No page does these as upkeep. */
const GRAVE_HARMS: (Harm | undefined)[] = ['delete', 'pay', 'send'];

/** What is known of a write, beside its cause. */
interface Evidence {
  harm?: Harm;
  /** It is held whatever sets it off, as a form or a DELETE is. */
  isGrave: boolean;
  /** It is rated a write, and not merely unclear. */
  isPlain: boolean;
  /** The page sends the like of its own accord. */
  isHabit: boolean;
  isOwnSite: boolean;
  /** The page offers "Undo", so whatever it sends next may be the change itself. */
  offersUndo(): boolean;
  /** The page is being hidden or closed. */
  isParting: boolean;
  /** The action that typed what it carries. */
  typist?: Action;
}

export interface Blame {
  action: Action;
  /** False if the action's approval, should it have one, was for something else. */
  isForeseen: boolean;
}

export function blame(causes: Causes, cause: Cause, evidence: Evidence): Blame | undefined {
  if (cause === 'user') return undefined;
  const on = (action: Action | undefined, isForeseen = true) => action && { action, isForeseen };
  if (isTrace(cause) && cause.sure) return on(cause.action);

  const { harm, isGrave, isPlain, isHabit, isOwnSite, isParting } = evidence;
  const isClear = GRAVE_HARMS.includes(harm) && (isPlain || (isOwnSite && !isHabit) || harm === 'delete');
  const traced = isTrace(cause) ? cause.action : undefined;
  // A loop that an earlier action started may be sending what the latest one queued.
  const suspect = isTrace(cause) && cause.isLoop ? (causes.suspect ?? traced) : (traced ?? causes.suspect);
  const owed = causes.owedWrite(harm, isParting);
  // Of an approved action and a later one that is not, either may have queued it. Then the user is asked.
  const isQueued = !suspect && (isClear || (isPlain && !isHabit));
  const isOwed = isParting ? isOwnSite || isClear : isQueued && owed && causes.isUnrivalled(owed);
  if (owed && isOwed) return on(causes.unapprovedBehindUndo ?? owed);

  if (isGrave || isClear) {
    if (suspect) return on(suspect);
    const { arrival, latest } = causes;
    const isArriving = arrival && !causes.isUsersTurn && performance.now() - arrival.activeAt < HOLD_WINDOW_MS;
    if (isArriving) return on(isGrave || harm === 'delete' ? arrival : undefined);
    return isClear && !causes.mayBeUsers ? on(latest, false) : undefined;
  }
  // Once the user has worked in the page, what it saves is theirs.
  const typist = evidence.typist && evidence.typist.activeAt > causes.userActiveAt ? evidence.typist : undefined;
  if (isHabit) return on(typist && (owed ?? typist));
  // A timer older than the action may be sending what the action queued. That is assumed only of a likely write.
  if (isPlain || (isOwnSite && evidence.offersUndo())) return on(suspect ?? recentlyUnapproved(causes) ?? typist);
  return on((cause !== 'background' && isOwnSite ? suspect : undefined) ?? typist);
}

function recentlyUnapproved({ action, mayBeUsers }: Causes): Action | undefined {
  if (!action || action.permit.approved || mayBeUsers) return undefined;
  return isRecent(action.activeAt) ? action : undefined;
}
