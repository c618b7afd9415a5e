// Pages import this, so it uses no library.

/** Browsers cap a message at 64 MB, and base64 adds a third. */
export const MAX_DOWNLOAD_BYTES = 40_000_000;
