// A page that its server draws may report every click and key as an event that names only a listener. Then only the
// control can tell what is meant.
import type { Field, Move } from '../../protocol/intent';
import { payloadOf } from '../requests/envelope';
import { says } from '../vocabulary';
import { toWords, wholePhrase } from '../vocabulary/words';
import { hidesCommand } from './hidden-commands';
import { harmOfControl, harmOfQuestion } from './rate-control';

const BARE_EVENT = /^(event|click|change|input|key(down|up))$/;
const CANCELS = wholePhrase('cancel,abbrechen,annuler,cancelar,annulla,annuleren,отмена,取消,キャンセル,취소');
const TICKS_ROW = /^(de)?select (all|row|all rows)$/;

/** Whether such an event only opens a section or an editor, ticks a row, or fills in or leaves a dialog. */
export function onlyWorksWidget(moves: Move[], body: Field[]): boolean {
  const { operations } = payloadOf(body);
  const isBare = operations.length > 0 && operations.every((name) => BARE_EVENT.test(name)) && !hidesCommand(body);
  const isHarmless = (move: Move) =>
    [opensSection, pressesEdit, ticksRow, fillsDialog, leavesDialog].some((test) => test(move));
  return isBare && moves.length > 0 && moves.every(isHarmless);
}

const opensSection = (move: Move): boolean =>
  move.discloses === true && move.target.role === 'button' && /^(expand|collapse)\b/.test(toWords(move.target.name));

const pressesEdit = ({ gesture, changes, target }: Move): boolean =>
  gesture === 'activate' && !changes && target.dialog === undefined && says.edit.equals(toWords(target.name));

const ticksRow = ({ target: { role, name } }: Move): boolean => role === 'checkbox' && TICKS_ROW.test(toWords(name));

const fillsDialog = ({ gesture, target, awaitsSave }: Move): boolean =>
  gesture === 'edit' && target.role !== 'switch' && awaitsSave === true;

function leavesDialog(move: Move): boolean {
  const { dialog = '' } = move.target;
  if (!move.awaitsSave && !(/[?？]/.test(dialog) && harmOfQuestion(dialog) === 'delete')) return false;
  if (move.gesture === 'key') return move.value === 'Escape';
  const name = toWords(move.target.name);
  // Under "Cancel this order?", Cancel may be the yes.
  const isEchoed = ` ${toWords(dialog)} `.split(` ${name} `).length > 2;
  // Beside Cancel, No is an answer too: "Also delete its files?"
  const backsOut =
    CANCELS.test(name) ||
    (name === 'no' &&
      !toWords(dialog)
        .split(' ')
        .some((word) => CANCELS.test(word)));
  return move.gesture === 'activate' && backsOut && !isEchoed && !harmOfControl(move);
}
