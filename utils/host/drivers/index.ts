import { currentRun, lastOf } from '../../journal/runs';
import type { Inboxes } from '../clients/inbox';
import { undoDriver } from '../undo/driver';
import { clientDriver } from './client';
import type { CreateDriver } from './environment';
import { modelDriver } from './model';
import { routineDriver } from './routine';

/** Makes the driver that the journal names for its latest run. */
export function mainDriver(inboxes: Inboxes): CreateDriver {
  return (environment) => {
    const run = currentRun(environment.journal.events);
    const routine = lastOf(run, 'routine_started');
    if (routine?.undoes) return undoDriver(environment, routine);
    if (routine) return routineDriver(environment, routine);
    const client = lastOf(run, 'client_started');
    return client ? clientDriver(environment, inboxes.claim(client.inbox)) : modelDriver(environment);
  };
}
