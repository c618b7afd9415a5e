// Finds on today's page what a step describes. What is missing or ambiguous is never guessed.
import { msg, UserFailure } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { Failure } from '../lib/failure';
import { sleep } from '../lib/waiting';
import type { PageValue } from '../protocol/page-values';
import type { Place, Reading, Source } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';
import type { RoutineContext } from './context';
import { describePlace } from './describe';
import { candidatesFor } from './places';

/** What a page draws late is looked for again this long. */
const PATIENCE_MS = 3000;
/** A figure is often fetched after its page has loaded. */
const PATIENCE_FOR_VALUES_MS = 8000;
const LOOK_INTERVAL_MS = 200;
const PLACEHOLDER = /^[\s.…–—-]*$|^\p{L}+(?:…|\.{3})$/u;

/** A page that cannot be read has nothing on it. */
async function lookFor<Found>(
  look: () => Promise<Found[]>,
  isFinal: (found: Found[]) => boolean,
  patienceMs: number,
  signal: AbortSignal,
): Promise<Found[]> {
  const deadline = Date.now() + patienceMs;
  while (true) {
    const found = await look().catch((error) => (error instanceof Failure ? [] : Promise.reject(error)));
    if (isFinal(found) || Date.now() > deadline) return found;
    await sleep(LOOK_INTERVAL_MS);
    signal.throwIfAborted();
  }
}

const isAny = (found: unknown[]) => found.length > 0;

export function refsOfControls(place: Place, context: RoutineContext, signal: AbortSignal): Promise<string[]> {
  const look = async () =>
    candidatesFor(place, (await context.locate(place.role, place.name)).targets).map(({ ref }) => ref);
  return lookFor(look, isAny, PATIENCE_MS, signal);
}

export function refsOfSources(target: Source, context: RoutineContext, signal: AbortSignal): Promise<string[]> {
  const look = async () =>
    narrowed({ target }, (await context.findValues({ target })).values).map((value) => value.target.ref);
  return lookFor(look, isAny, PATIENCE_MS, signal);
}

function narrowed({ target, within }: Reading, values: PageValue[]): PageValue[] {
  // For a label, the heading above its row counts too.
  const targets = values.map((value) => (target ? value.target : { ...value.target, inRow: false }));
  const meant = candidatesFor({ role: '', name: '', within, ...target }, targets);
  return values.filter((_, index) => meant.some((each) => each === targets[index]));
}

/** Several that say the same are one value, as a price at the top of a page and at its foot. */
export async function readValue(reading: Reading, context: RoutineContext, signal: AbortSignal) {
  let url: string | undefined;
  async function look(): Promise<PageValue[]> {
    const found = await context.findValues(reading);
    url = found.url;
    return narrowed(reading, found.values);
  }
  // An empty field is empty for good more often than an empty text is.
  const isFilled = ({ text, target }: PageValue) => !PLACEHOLDER.test(text) || target.role === 'textbox';
  const values = await lookFor(look, (found) => found.some(isFilled), PATIENCE_FOR_VALUES_MS, signal);
  const [value] = values;
  if (!value) throw new UserFailure(msg('noControl', describeReading(reading)));
  if (values.some(({ text }) => text !== value.text))
    throw new UserFailure(msg('manyControls', describeReading(reading)));
  return { ...value, url };
}

export const describeSource = (source: Source): UserText => describePlace({ name: '', ...source });

function describeReading({ target, label, column }: Reading): UserText {
  if (target) return describeSource(target);
  return column ? msg('valueInColumn', quoted(label), quoted(column)) : msg('valueBeside', quoted(label));
}
