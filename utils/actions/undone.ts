// A later field may put an earlier one back, as a country does its region. The page then looks as it did, so no view tells.
import { Failure } from '../lib/failure';
import { ignore } from '../lib/waiting';
import { EVERYTHING } from '../safety/vocabulary/everything';
import { toWords } from '../safety/vocabulary/words';
import type { ToolContext } from './context';
import { inspect } from './inspect';
import type { PerformedAction } from './perform';

/** A field for tags, which comes with advice, empties itself when all goes well. */
function hasChangedField({ move, result }: PerformedAction): boolean {
  const hasNewValue = Boolean(result.value) && result.value !== move.before;
  return move.gesture === 'edit' && !result.advice && (result.checked !== undefined || hasNewValue);
}

const ticksEveryRow = ({ move: { target }, result }: PerformedAction): boolean =>
  result.checked === true && (EVERYTHING.test(toWords(target.name)) || /^(checkbox|select)?$/i.test(target.name));

/** Throws if one of the fields that were filled before the last holds again what it held at first. */
export async function requireKept(context: ToolContext, performed: PerformedAction[]): Promise<void> {
  // To untick one row rightly unticks "Select all".
  const hasUnticked = performed.some(({ result }) => result.checked === false);
  const counts = (each: PerformedAction) => hasChangedField(each) && !(hasUnticked && ticksEveryRow(each));
  const earlier = performed.slice(0, -1).filter((each) => counts(each) && !each.link.lost.aborted);
  const now = await Promise.all(earlier.map((each) => inspect(context, [each]).catch(ignore)));
  const isFilledAgain = (field: PerformedAction) =>
    performed.findLast(({ move }) => move.target.ref === field.move.target.ref) !== field;
  const undone = earlier.filter((each, at) => now[at]?.[0]?.move.before === each.move.before && !isFilledAgain(each));
  if (undone.length === 0) return;
  const fields = undone.map(({ move: { target } }) => `[${target.ref}] ${JSON.stringify(target.name)}`).join(', ');
  throw new Failure(`Then the page put ${fields} back as it was.`, 'A later field may reset it. Fill it in again.');
}
