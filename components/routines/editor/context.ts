import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Routine } from '../../../utils/protocol/routines';
import type { Path } from '../edit';

/** What every part of the editor shares. */
export interface Editing {
  routine: Routine;
  /** Changes apply in turn, each to the outcome of the last. */
  change(edit: (routine: Routine) => Routine): void;
  /** A change that can be undone until the next. */
  remove(without: Routine): void;
  /** The step whose form is shown. */
  open: Path | undefined;
  setOpen(path: Path | undefined): void;
  /** Puts the focus on a control of the open step, once that is drawn. */
  focus(selector: string): void;
  /** Shows the panel, where a step that is tried asks for approval. */
  revealPanel?(windowId: number): Promise<void>;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export function useEditing(): Editing {
  const editing = useContext(EditingContext);
  if (!editing) throw new Error('This belongs inside the routine editor.');
  return editing;
}
