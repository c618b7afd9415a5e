import type { Rating } from '../requests/rate-request';

/** It must wait for the user if an action caused it. */
export const isWrite = (rating: Rating): boolean => rating === 'write' || rating === 'unclear';

/** A small write that the user can take back. It goes out unheld, and is reported like any other. */
export const isPrivate = (rating: Rating): boolean => rating === 'private';
