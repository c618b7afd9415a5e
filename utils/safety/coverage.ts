// Whether something that the user approved earlier answers for a step, so that it needs no card of its own.
import { type CallRecord, movesOf, recordOfCall } from '../journal/call-records';
import { writesOf } from '../journal/outcomes';
import type { Harm } from '../protocol/cards';
import type { JournalEvent } from '../protocol/events';
import type { Intent } from '../protocol/intent';
import { Grants } from './grants';
import { writesLike } from './likeness';
import { harmOfWrite } from './messages/harm';
import { autosavedBy, confirms, sendsChosenFiles, sendsConfirmed } from './repeats';
import { isId, segmentsOf } from './requests/envelope';

export interface Coverage {
  /** The card whose count this step uses up one of. */
  counted?: string;
  /** The step's writes are still held, and go only if they are like those that the user approved. */
  checksWrites?: boolean;
}

export interface Step {
  intent: Intent;
  harms: Harm[];
  /** No money and no account is at stake. */
  isCountable: boolean;
  /** The call that it belongs to, with what was decided for that so far. */
  record?: CallRecord;
}

export function coverageOf(step: Step, events: readonly JournalEvent[]): Coverage | undefined {
  const { intent, harms, isCountable, record } = step;
  const grants = Grants.of(events);
  const counted = grants.counted.get(record?.decisions.findLast((decision) => decision.counted)?.counted ?? '');
  const example = counted?.card.concerns.includes('delete') && recordOfCall(events, counted.call ?? '');
  if (example && counted?.card.intent.kind === 'act' && intent.kind !== 'act' && writesOf(example).length > 0) {
    return followsExample(step, example) ? { checksWrites: true } : undefined;
  }

  const { confirmable, confirming } = grants;
  const earlier = confirmable && recordOfCall(events, confirmable.call);
  if (earlier && confirmable.harm === 'upload') {
    if (sendsChosenFiles(intent, harms, earlier)) return {};
  } else if (earlier && earlier.call.id !== record?.call.id && confirms(intent, harms, earlier, confirmable.harm)) {
    return {};
  }
  const asked = confirming && confirming.by === record?.call.id && recordOfCall(events, confirming.call);
  if (asked && record && intent.kind === 'request' && sendsConfirmed(harms, record, asked, confirming.harm)) return {};
  if (!isCountable) return undefined;
  const document = record && autosavedBy(intent, movesOf(record));
  if (document && harms.join() === 'write' && grants.documents.has(document)) return {};

  const count = grants.countFor(intent);
  if (!count) return undefined;
  const first = intent.kind === 'act' && harms.includes('delete') && recordOfCall(events, count.call ?? '');
  return { counted: count.id, checksWrites: Boolean(first && writesOf(first).length > 0) };
}

/** What a counted delete sets off: its `confirm()`, its like write, and what touches no record, such as analytics. */
function followsExample({ intent, harms, record }: Step, example: CallRecord): boolean {
  if (intent.kind === 'dialog') return !record?.decisions.some((decision) => decision.intent.kind === 'dialog');
  if (intent.kind !== 'request') return false;
  const { request } = intent;
  if (writesLike(request, example)) return true;
  const isPlainPost = request.method === 'POST' && harms.join() === 'write' && !harmOfWrite(request);
  return isPlainPost && !segmentsOf(new URL(request.url)).some(isId);
}
