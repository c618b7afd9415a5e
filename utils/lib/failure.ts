/** An expected failure. Its `advice` tells a model what to try next, and is of no use to a person. */
export class Failure extends Error {
  constructor(
    readonly fact: string,
    readonly advice?: string,
  ) {
    super(withAdvice(fact, advice));
  }
}

export const withAdvice = (fact: string, advice?: string): string => (advice ? `${fact} ${advice}` : fact);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
