import { anyPhrase } from './words';

/** Widens a step from one record to them all. */
export const EVERYTHING = anyPhrase(
  'all,everything,everyone,alle,alles,tout,tous,todo,todos,tudo,все,всё,全部,所有,すべて,모두',
);
