import { z } from '../lib/zod';
import { verbatim } from './verbatim';

/**
 * Something to tell the user, in no language yet: a message of the locale files with its values, several texts joined,
 * or words that are not ours and stay as they are.
 */
export type UserText = string | { key: string; values?: UserText[] } | { parts: UserText[]; separator: string };

export const userTextSchema: z.ZodType<UserText> = z.lazy(() =>
  z.union([
    z.string(),
    z.object({ key: verbatim, values: z.array(userTextSchema).optional() }),
    z.object({ parts: z.array(userTextSchema), separator: verbatim }),
  ]),
);
