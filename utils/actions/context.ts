import type { Tool } from '../agent/tool';
import type { BlobRef, Blobs } from '../protocol/blobs';
import type { Ending } from '../protocol/events';
import type { Memory, Secret } from '../protocol/settings';
import type { Workspace } from '../tabs/workspace';

/** What the host gives one agent's tools to work with. */
export interface ToolContext {
  workspace: Workspace;
  blobs: Blobs;
  /** The most characters of page text that one result may hold, given the model's window. */
  resultBudget: number;
  /** The user's search engine, with `%s` for the query. */
  searchUrl: string;
  /** The files that the user attached to this conversation. */
  attachments(): BlobRef[];
  secrets(): Secret[];
  conceal(value: string, url: string): Promise<void>;
  saveMemory(memory: Omit<Memory, 'id'>): Promise<void>;
  /** Runs a researcher for one of a call's tasks. Its failure is an ending too. */
  delegate(task: string, call: string, index: number): Promise<Ending>;
  handOff(to: string, summary: string): Promise<void>;
}

/** Lets a tool's functions infer their arguments from `parameters`. */
export const defineTool = <Args>(tool: Tool<Args, ToolContext>): Tool<Args, ToolContext> => tool;
