/** The reply of a call that gives nothing back, whatever its work gave. */
export const done = (_?: unknown) => ({});
