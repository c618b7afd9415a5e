import { digest } from '../lib/digest';

const SALT = String(crypto.getRandomValues(new Uint32Array(2)));

/** A digest that is useless for guessing the secrets that went into it, and means nothing in another document. */
export const saltedDigest = (facts: unknown): string => digest([SALT, facts]);
