import { currentRun, lastOf } from '../../journal/runs';
import type { CreateDriver } from './environment';
import { modelDriver } from './model';
import { routineDriver } from './routine';

/** The driver that the journal names for its latest run. */
export const mainDriver: CreateDriver = (environment) => {
  const routine = lastOf(currentRun(environment.journal.events), 'routine_started');
  return routine ? routineDriver(environment, routine) : modelDriver(environment);
};
