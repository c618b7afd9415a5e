import { z } from '../lib/zod';

/** An id or a name that code relies on. Masking passes over these, and treats every other string as text. */
export const verbatim = z.string();
