import type { Target } from '../../protocol/intent';
import { wordsOf } from '../places';

const FEWEST_LETTERS = 4;

/**
 * The longest part of a message that will be the same next time: of `"Home" was added`, that is `was added`.
 * Numbers, typed words and the words of the target's row name one record.
 */
export function steadyPartOf(message: string, typed: string[], target: Target | undefined): string | undefined {
  const own = wordsOf(target?.name ?? '');
  const row = target?.inRow ? wordsOf(target.surroundings).filter((word) => !own.includes(word)) : [];
  const varying = new Set([...typed.flatMap(wordsOf), ...row]);
  const stretches: string[][] = [[]];
  for (const piece of message.split(' ')) {
    if (/\d/.test(piece) || wordsOf(piece).some((word) => varying.has(word))) stretches.push([]);
    else stretches.at(-1)?.push(piece);
  }
  const [longest = ''] = stretches.map((pieces) => pieces.join(' ')).toSorted((a, b) => b.length - a.length);
  const isTelling = longest === message || (longest.match(/\p{L}/gu)?.length ?? 0) >= FEWEST_LETTERS;
  return isTelling ? longest : undefined;
}
