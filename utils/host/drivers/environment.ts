import type { Brief } from '../../agent/child';
import type { Journal } from '../../agent/journal';
import type { Model, Progress } from '../../agent/model';
import type { Driver } from '../../agent/run';
import type { Ending } from '../../protocol/events';
import type { Store } from '../../store';
import type { Workspace } from '../../tabs/workspace';

/** What the host gives a driver. */
export interface DriverEnvironment {
  journal: Journal;
  signal: AbortSignal;
  store: Store;
  workspace: Workspace;
  /** The run's model, connected when it is first needed. */
  model(): Promise<Model>;
  onProgress(progress: Progress): void;
  /** Runs a further agent of this run to its ending. */
  runChild(child: ChildAgent): Promise<Ending>;
}

export interface ChildAgent extends Brief {
  id: string;
  createDriver: CreateDriver;
  /** Without tabs of its own, it works in its parent's. */
  hasOwnTabs?: boolean;
  maxSteps?: number;
}

export type CreateDriver = (environment: DriverEnvironment) => Promise<Driver>;
