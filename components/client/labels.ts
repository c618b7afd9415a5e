// The tools word their own calls. They stay in the background, so the words are fetched as they are first needed.
import { signal } from '@preact/signals';
import { ignore } from '../../utils/lib/waiting';
import type { Call } from '../../utils/protocol/events';
import type { UserText } from '../../utils/protocol/user-text';
import { sendCommand } from './commands';

type AnyCall = Omit<Call, 'id'>;

const known = signal(new Map<string, UserText>());
const wanted = new Map<string, AnyCall>();

const keyOf = (call: AnyCall): string => `${call.name} ${call.arguments}`;

export async function loadLabels(calls: AnyCall[]): Promise<void> {
  const { labels } = await sendCommand('labelCalls', { calls });
  known.value = new Map([...known.value, ...calls.map((call, index) => [keyOf(call), labels[index] ?? ''] as const)]);
}

/** Undefined until it has arrived. The view that asked is drawn again then. */
export function labelOf(call: AnyCall): UserText | undefined {
  const label = known.value.get(keyOf(call));
  if (label !== undefined) return label;
  if (wanted.size === 0) queueMicrotask(loadWanted);
  wanted.set(keyOf(call), call);
  return undefined;
}

/** If the background does not answer, the next drawing asks again. */
function loadWanted(): void {
  loadLabels([...wanted.values()]).catch(ignore);
  wanted.clear();
}
