// A real dialog would stop the page until someone answers it. The probe answers at once, and tells the run.
import type { Harm } from '../../../protocol/cards';
import type { Dialog } from '../../../protocol/page-probe';
import { warnsOfLoss } from '../../../safety/vocabulary/losses';
import { type Action, isTrace } from './causes';
import type { Probe } from './probe';

const isMild = (harm: Harm | undefined): boolean => harm === 'submit' || harm === 'send' || harm === 'publish';

/** Gives a function that says whether a real dialog is open. Firefox goes on running our scripts behind one. */
export function watchDialogs(probe: Probe): () => boolean {
  const { patches } = probe;
  let isOpen = false;

  function show<Answer>(dialog: () => Answer): Answer {
    isOpen = true;
    try {
      return dialog();
    } finally {
      isOpen = false;
    }
  }

  patches.wrapWindow('alert', (alert, args) => {
    if (isForUser(probe)) show(() => alert(...args));
    else answerDialog(probe, { kind: 'alert', text: String(args[0] ?? '') });
  });

  patches.wrapWindow('confirm', (confirm, args) => {
    if (isForUser(probe)) return show(() => confirm(...args));
    return answerDialog(probe, { kind: 'confirm', text: String(args[0] ?? '') });
  });

  patches.wrapWindow('prompt', (prompt, args) => {
    if (isForUser(probe)) return show(() => prompt(...args));
    const value = askingAction(probe)?.permit.answer ?? String(args[1] ?? '');
    return answerDialog(probe, { kind: 'prompt', text: String(args[0] ?? '') }, value) ? value : null;
  });

  patches.wrapWindow('print', (print) => {
    if (isForUser(probe)) print();
    else answerDialog(probe, { kind: 'alert', text: 'This page wants to print, which only the user can do.' });
  });
  // A real alert would keep a page from going back until it had been read.
  patches.wrap(History.prototype, 'back', (back) => probe.afterDialogs(back));
  patches.wrap(History.prototype, 'go', (go, args) => probe.afterDialogs(() => go(...args)));
  return () => isOpen;
}

export function isForUser({ causes, isOwned }: Probe): boolean {
  const cause = causes.current;
  if (!isOwned() || cause === 'user') return true;
  return !isTrace(cause) && causes.isUsersTurn;
}

/** Says yes only where the action's permit does, and reports the dialog either way. */
export function answerDialog(probe: Probe, dialog: Dialog, value?: string): boolean {
  const permit = askingAction(probe)?.permit;
  // A question that the user has not read gets a yes only if it can be traced to what they approved, and adds no loss.
  const isForeseen = isTrace(probe.causes.current) && !(isMild(permit?.harm) && warnsOfLoss(dialog.text));
  const matches = (yes: Dialog | 'first') =>
    yes === 'first' ? isForeseen : yes.kind === dialog.kind && yes.text === dialog.text;
  const index = permit && dialog.kind !== 'alert' && value !== '' ? permit.yes.findIndex(matches) : -1;
  const accepted = index >= 0;
  if (accepted) permit?.yes.splice(index, 1);
  probe.notify({ type: 'dialog', action: permit?.action, dialog, accepted, value });
  return accepted;
}

export const askingAction = ({ causes }: Probe): Action | undefined => causes.authorOf(causes.current);
