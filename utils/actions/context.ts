import type { Tool } from '../agent/tool';
import type { CallRecord } from '../journal/call-records';
import type { BlobRef, Blobs } from '../protocol/blobs';
import type { Ending } from '../protocol/events';
import type { Memory, Secret } from '../protocol/settings';
import type { Workspace } from '../tabs/workspace';

/** What a script gets from a call, beside its result. */
export interface SharedData {
  /** The whole text, where the result has one part. */
  text?: string;
  columns?: string[];
  rows?: Record<string, string>[];
  /** A table's titles and its total, which are no rows. */
  aside?: string[][];
  /** How many cells had a secret masked. */
  masked?: number;
  sheets?: SharedData[];
  /** The controls that were found, and the ref of the best. */
  controls?: { ref: string; text: string }[];
  ref?: string;
}

export interface ScriptReport {
  ending: Ending;
  /** The calls that it made. */
  records: CallRecord[];
  /** Errand restarted while it ran. */
  wasInterrupted: boolean;
  /** How many cells of the tables that it got had a secret masked. */
  masked: number;
}

/** What the host gives one agent's tools to work with. */
export interface ToolContext {
  workspace: Workspace;
  blobs: Blobs;
  /** The most characters of page text that one result may hold, given the model's window. */
  resultBudget: number;
  /** The user's search engine, with `%s` for the query. */
  searchUrl: string;
  seesImages: boolean;
  /** The values to fill in come from a table that may write decimal commas. */
  mayHaveDecimalComma?: boolean;
  /** The conversation's files: attached, downloaded, collected or saved. */
  attachments(): BlobRef[];
  collected(): BlobRef[];
  /** From now on, text that is typed into a site may be this file's. */
  noteFileRead(file: BlobRef): Promise<void>;
  /** Shows the user how many rows are gathered so far, or that gathering has ended. */
  showCollected(rows: number | undefined): void;
  /** Hands bulk data to the driver without journalling it. Only a script takes any. */
  share?(data: SharedData): void;
  runScript(code: string, call: string): Promise<ScriptReport>;
  secrets(): Secret[];
  conceal(value: string, url: string): Promise<void>;
  saveMemory(memory: Omit<Memory, 'id'>): Promise<void>;
  /** Runs a researcher for one of a call's tasks. Its failure is an ending too. */
  delegate(task: string, call: string, index: number): Promise<Ending>;
  handOff(to: string, summary: string): Promise<void>;
}

/** Lets a tool's functions infer their arguments from `parameters`. */
export const defineTool = <Args>(tool: Tool<Args, ToolContext>): Tool<Args, ToolContext> => tool;
