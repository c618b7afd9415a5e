import { currentRun, lastOf } from '../../journal/runs';
import { undoDriver } from '../undo/driver';
import type { CreateDriver } from './environment';
import { modelDriver } from './model';
import { routineDriver } from './routine';

/** The driver that the journal names for its latest run. */
export const mainDriver: CreateDriver = (environment) => {
  const routine = lastOf(currentRun(environment.journal.events), 'routine_started');
  if (routine?.undoes) return undoDriver(environment, routine);
  return routine ? routineDriver(environment, routine) : modelDriver(environment);
};
