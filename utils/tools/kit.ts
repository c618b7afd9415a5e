import type { Tool } from '../agent/tool';
import type { BlobRef, Blobs } from '../protocol/blobs';
import type { Workspace } from '../tabs/workspace';

/** What the host gives one agent's tools to work with. */
export interface Kit {
  workspace: Workspace;
  blobs: Blobs;
  /** The most characters of page text that one result may hold, given the model's window. */
  resultBudget: number;
  /** The files that the user attached to this conversation. */
  attachments(): BlobRef[];
  /** Swaps `{{name}}` for the secret saved for that page's site. Throws if the secret belongs to another site. */
  revealSecrets(value: string, url: string): Promise<string>;
}

/** Lets `plan` infer its arguments from `parameters`. */
export function defineTool<Args>(create: (kit: Kit) => Tool<Args>): (kit: Kit) => Tool {
  return create;
}
