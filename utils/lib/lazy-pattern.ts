export type Pattern = Pick<RegExp, 'source' | 'test' | 'exec'>;

/** A regular expression that is built when it is first used. Every document of a run loads hundreds, and needs few. */
export function lazyPattern(sourceOf: () => string, flags?: string): Pattern {
  let built: RegExp | undefined;
  const regExp = () => (built ??= new RegExp(sourceOf(), flags));
  return {
    get source() {
      return regExp().source;
    },
    test: (text) => regExp().test(text),
    exec: (text) => regExp().exec(text),
  };
}
