import type { Tool } from '../agent/tool';
import type { BlobRef, Blobs } from '../protocol/blobs';
import type { Ending } from '../protocol/events';
import type { Memory } from '../protocol/settings';
import type { Workspace } from '../tabs/workspace';

/** What the host gives one agent's tools to work with. */
export interface ToolContext {
  workspace: Workspace;
  blobs: Blobs;
  /** The most characters of page text that one result may hold, given the model's window. */
  resultBudget: number;
  /** The files that the user attached to this conversation. */
  attachments(): BlobRef[];
  /** Swaps `{{name}}` for the secret saved for that page's site. Throws if the secret belongs to another site. */
  revealSecrets(value: string, url: string): Promise<string>;
  team: Team;
}

/** What an agent can ask of the run that it is part of. */
export interface Team {
  /** The user's search engine, with `%s` for the query. */
  searchUrl: string;
  /** Empty when the current tab is not on the web. */
  currentSite(): Promise<string>;
  saveMemory(memory: Omit<Memory, 'id'>): Promise<void>;
  /** Runs a researcher for one of a call's tasks. Its failure is an ending too. */
  delegate(task: string, call: string, index: number): Promise<Ending>;
  handOff(to: string, summary: string): Promise<void>;
}

/** Lets `plan` infer its arguments from `parameters`. */
export function defineTool<Args>(create: (context: ToolContext) => Tool<Args>): (context: ToolContext) => Tool {
  return create;
}
