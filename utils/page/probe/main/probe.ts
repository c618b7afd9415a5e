import type { Notice } from '../../../protocol/page-probe';
import type { Causes } from './causes';
import type { Patches } from './patches';
import type { Work } from './work';

/** What the parts of the probe share. */
export interface Probe {
  patches: Patches;
  causes: Causes;
  work: Work;
  /** False while dormant: in a tab that no run has, the page must behave as it always does. */
  isOwned(): boolean;
  /** Also true after a run, for as long as the page may send again what was denied. */
  isGuarding(): boolean;
  /** False if no run is there to hear it. */
  notify(notice: Notice): boolean;
  /** Takes a step at once, unless a dialog of this page has yet to be reported. */
  afterDialogs(step: () => void): void;
  /** A navigation has been asked for, though the browser may not have begun it. */
  onLeaving(): void;
}
