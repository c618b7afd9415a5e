// Whether a call went through, from its details and from what was learnt after its result.
import { endpointOf } from '../lib/addresses';
import type { Detail, DetailOf, Write } from '../protocol/details';
import type { CallStatus } from '../protocol/events';
import type { CallRecord } from './call-records';

export function detailsOf<Kind extends Detail['kind']>(details: Detail[] | undefined, kind: Kind): DetailOf<Kind>[] {
  return (details ?? []).filter((detail): detail is DetailOf<Kind> => detail.kind === kind);
}

/** Doubt about a write outranks any failure, since a failure invites another try. */
export function statusFrom(details: Detail[], failed = false): CallStatus {
  const causes = detailsOf(details, 'failure').map(({ cause }) => cause);
  const outcomes = detailsOf(details, 'write').map(({ outcome }) => outcome);
  if (causes.includes('denied')) return 'denied';
  if (causes.includes('interrupted') || outcomes.includes('unknown')) return 'unknown';
  if (causes.includes('skipped')) return 'skipped';
  const hasFailedAction = detailsOf(details, 'action').some((action) => action.failed);
  return failed || hasFailedAction || causes.length > 0 || outcomes.includes('refused') ? 'failed' : 'ok';
}

/** The latest word on each of a call's writes. */
export function writesOf({ result, lateWrites }: CallRecord): Write[] {
  const writes = [...detailsOf(result?.details, 'write'), ...lateWrites];
  return [...new Map(writes.map((write) => [write.key, write])).values()];
}

/** The result's status, corrected by writes that were denied, sent or answered later. */
export function finalStatusOf(record: CallRecord): CallStatus | undefined {
  const { result, decisions, lateWrites } = record;
  const last = decisions.at(-1);
  if (result && last?.verdict === 'denied' && last.seq > result.seq) return 'denied';
  if (!result?.details || lateWrites.length === 0) return result?.status;
  return statusFrom([...result.details.filter(({ kind }) => kind !== 'write'), ...writesOf(record)]);
}

/** Whether a write, a destructive effect or a lasting memory of this call went through. Undefined if none did. */
export function changeMadeBy(record: CallRecord): 'made' | 'unknown' | undefined {
  const { decisions, dispatches, holds, result } = record;
  const cleared = decisions.filter(({ verdict, risk, intent }) => {
    return ['approved', 'covered'].includes(verdict) && (risk === 'destructive' || intent.kind === 'memory');
  });
  if (dispatches.length === 0) return undefined;

  // A private write needs no approval. A POST that the gate found to be a read is reported like a write, and is none.
  const reads = decisions.flatMap(({ intent, risk }) =>
    intent.kind === 'request' && risk === 'read' ? endpointOf(intent.request.url) : [],
  );
  if (cleared.length === 0) return changeFrom(writesOf(record).filter(({ url }) => !reads.includes(url)));
  if (writesOf(record).length > 0) return changeFrom(writesOf(record));

  // No write was seen: the effect stayed in the page, or the record was cut short or has no details.
  if (!result || result.status === 'unknown') return 'unknown';
  if (!result.details) return result.status === 'ok' ? 'made' : 'unknown';
  if (detailsOf(result.details, 'question').length > 0) return undefined;
  if (detailsOf(result.details, 'no-effect').length > 0 && result.status === 'ok') return 'unknown';
  if (holds.some(({ fate, request }) => fate === 'released' && request.releasable)) return 'unknown';
  return finalStatusOf(record) === 'ok' && cleared.some(({ intent }) => intent.kind !== 'request') ? 'made' : undefined;
}

function changeFrom(writes: Write[]): 'made' | 'unknown' | undefined {
  if (writes.some(({ outcome }) => outcome === 'unknown')) return 'unknown';
  if (writes.some(({ outcome }) => outcome === 'accepted')) return 'made';
  return writes.some(({ isPartial }) => isPartial) ? 'unknown' : undefined;
}
