// The one join of a call's events. The timeline, the recap, the recorder and the command line all read calls from here.

import type { Write } from '../protocol/details';
import type { Call, EventOf, JournalEvent } from '../protocol/events';
import type { Intent, Move, PageRequest } from '../protocol/intent';

export interface CallRecord {
  call: Call;
  /** The reply that proposed it. */
  reply: EventOf<'reply'>;
  /** The call's own decision, then one for each submit, request or dialog that followed from it. */
  decisions: EventOf<'call_decided'>[];
  dispatches: EventOf<'call_dispatched'>[];
  cards: { raised: EventOf<'card_raised'>; closed?: EventOf<'card_closed'> }[];
  holds: { request: PageRequest; fate?: EventOf<'request_settled'>['fate'] }[];
  lateWrites: Write[];
  result?: EventOf<'call_result'>;
}

/** Every agent's calls, in the order proposed. */
export function callRecords(events: readonly JournalEvent[]): CallRecord[] {
  const records: CallRecord[] = [];
  // Some servers reuse ids, so the agent's own latest call wins. A routine's tabs also hold its assistant's writes.
  const byId = new Map<string, CallRecord>();
  const cards = new Map<string, CallRecord['cards'][number]>();
  for (const event of events) {
    if (event.type === 'reply') {
      for (const call of event.calls) {
        const record = { call, reply: event, decisions: [], dispatches: [], cards: [], holds: [], lateWrites: [] };
        records.push(record);
        byId.set(`${event.agent} ${call.id}`, record).set(call.id, record);
      }
    }
    if (event.type === 'card_closed') Object.assign(cards.get(event.id) ?? {}, { closed: event });
    const record = 'call' in event && event.call && (byId.get(`${event.agent} ${event.call}`) ?? byId.get(event.call));
    if (!record) continue;
    if (event.type === 'card_raised') {
      const card = { raised: event };
      record.cards.push(card);
      cards.set(event.id, card);
    } else advance(record, event);
  }
  return records;
}

/** Reads no further back than the reply that proposed the call. */
export function recordOfCall(events: readonly JournalEvent[], id: string): CallRecord | undefined {
  const proposal = events.findLastIndex(
    (event) => event.type === 'reply' && event.calls.some((call) => call.id === id),
  );
  return callRecords(events.slice(proposal)).find(({ call }) => call.id === id);
}

function advance(record: CallRecord, event: JournalEvent): void {
  if (event.type === 'call_decided') {
    // A page that changed under a plan has it decided again, and the first was never carried out.
    if (isSamePlan(record.decisions.at(-1)?.intent, event.intent)) record.decisions.pop();
    record.decisions.push(event);
  }
  if (event.type === 'call_dispatched') record.dispatches.push(event);
  if (event.type === 'request_held') record.holds.push({ request: event.request });
  if (event.type === 'request_settled') {
    for (const hold of record.holds) if (hold.request.id === event.request) hold.fate = event.fate;
  }
  if (event.type === 'write_updated') record.lateWrites.push(event.write);
  if (event.type === 'call_result') record.result = event;
}

function isSamePlan(one: Intent | undefined, other: Intent): boolean {
  if (one?.kind !== 'act' || other.kind !== 'act') return false;
  const outline = (moves: Move[]) => moves.map(({ gesture, target }) => `${gesture} ${target.ref}`).join();
  return outline(one.moves) === outline(other.moves);
}

export function movesOf({ decisions }: CallRecord): Move[] {
  return decisions.flatMap(({ intent }) => (intent.kind === 'act' ? intent.moves : []));
}

export function addressOpenedBy({ decisions }: CallRecord): string | undefined {
  return decisions.map(({ intent }) => intent).find((intent) => intent.kind === 'navigate')?.url;
}
