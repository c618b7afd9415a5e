import { dialogOf } from '../dom/rows';
import { elementAt } from '../dom/tree';
import { keyTarget } from './input/keyboard';

/** The dialogs that hold the focus, one of `suspects` or the middle of the view. */
export const dialogsInFront = (...suspects: (Element | null)[]): Element[] =>
  [keyTarget(), ...suspects, elementAt(innerWidth / 2, innerHeight / 2)].flatMap(
    (each) => (each && dialogOf(each)) || [],
  );
