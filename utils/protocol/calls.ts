import { z } from '../lib/zod';

/** A table of remote calls: what each takes and what it gives back. */
export type Calls = Record<string, { params: z.ZodType; reply: z.ZodType }>;

export type ParamsOf<Table extends Calls, Name extends keyof Table> = z.input<Table[Name]['params']>;
export type ReplyOf<Table extends Calls, Name extends keyof Table> = z.output<Table[Name]['reply']>;

export type Handlers<Table extends Calls> = {
  [Name in keyof Table]: (
    params: z.output<Table[Name]['params']>,
  ) => ReplyOf<Table, Name> | Promise<ReplyOf<Table, Name>>;
};

export const nothing = z.object({});
export const inConversation = z.object({ conversation: z.string() });
