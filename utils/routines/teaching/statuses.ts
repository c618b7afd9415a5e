import type { Target } from '../../protocol/intent';
import { wordsOf } from '../places';

const FEWEST_LETTERS = 4;

/**
 * The longest part of a message that will be the same next time: of `"Home" was added`, that is `was added`.
 * Numbers, typed words and the words of the rows that were acted on name one record.
 */
export function steadyPartOf(message: string, typed: string[], targets: Target[]): string | undefined {
  const ofRows = targets.flatMap(({ inRow, name, surroundings }) => {
    const own = wordsOf(name);
    return inRow ? wordsOf(surroundings).filter((word) => !own.includes(word)) : [];
  });
  const varying = new Set([...typed.flatMap(wordsOf), ...ofRows]);
  const stretches: string[][] = [[]];
  for (const piece of message.split(' ')) {
    if (/\d/.test(piece) || wordsOf(piece).some((word) => varying.has(word))) stretches.push([]);
    else stretches.at(-1)?.push(piece);
  }
  const [longest = ''] = stretches.map((pieces) => pieces.join(' ')).toSorted((a, b) => b.length - a.length);
  const isTelling = longest === message || (longest.match(/\p{L}/gu)?.length ?? 0) >= FEWEST_LETTERS;
  return isTelling ? longest : undefined;
}
