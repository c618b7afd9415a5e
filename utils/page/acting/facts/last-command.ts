// A dialog that asks no more than "Are you sure?" is about the step that opened it.
import type { Move } from '../../../protocol/intent';

const LONGEST_BARE_QUESTION = 40;

let command: string | undefined;

/** Call it before every action. */
export function noteCommand({ gesture, target, value }: Move): void {
  if (target.dialog !== undefined) return;
  command = gesture === 'activate' ? target.name : target.role === 'combobox' ? value : undefined;
  addEventListener('pointerdown', forgetOnUserInput, true);
}

export const commandBehind = (dialog: string | undefined): string | undefined =>
  dialog && dialog.length <= LONGEST_BARE_QUESTION && /[?？]/.test(dialog) ? command : undefined;

function forgetOnUserInput({ isTrusted }: Event): void {
  if (isTrusted) command = undefined;
}
