import { MAIN_AGENT } from '../../protocol/events';
import type { Head } from '../../store/heads';
import { type WorkspaceState, workspaceStateSchema } from '../../tabs/workspace-state';

/** The main agent's tabs as last stored. Their ids hold only within the head's `browserSession`. */
export const mainWorkspaceOf = ({ workspaces }: Head): WorkspaceState | undefined =>
  workspaceStateSchema.safeParse(workspaces[MAIN_AGENT]).data;
