// Roles for a routine's target whose real role is not known, as in an imported recording. Pages import this.

/** Anything that holds a value. */
export const ANY_FIELD = 'field';
/** Anything else. */
export const ANY_CONTROL = 'control';
