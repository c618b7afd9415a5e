// A write may only start a job. Whether the application took it is then told to the page as that polls, or on a stream.
import { isRecord, parseJson } from '../../../lib/text';
import type { SentWrite } from '../../../protocol/page-probe';
import type { Action } from './causes';
import { failureOfJob, jobsIn } from './rejections';
import type { OnResponse } from './responses';

const ACCEPTED = 202;
const POLL_PATIENCE_MS = 2500;
/** A stream may say nothing between a job's start and its end. */
const STREAM_PATIENCE_MS = 6000;
const HAS_BEGUN = /"(msg|type|event|status|state)": ?"[\w.]*(start(s|ed)|running|progress|queued|estimation)"/i;
const HAS_ENDED = /"(msg|type|event|status|state)": ?"[\w.]*(complete|finish|done|succe|end|cancel)/i;
const ID_IN_EVENT = /"\w*id": ?"?([^",}\s]+)/gi;
const MAX_EARLY_EVENTS = 20;
const MAX_EVENT_BYTES = 100_000;
const JOB_KEY = /^(j|job|task|operation|event)_?id$/i;
const ID_KEY = /^(uu)?id$|(status|poll)_?ur[il]$/i;
const RUNNING = /^(pending|queued|started|running|working|processing|applying|(in.?)?progress)$/i;

interface Job {
  /** Whether a request to this address asks how it is going. Absent until the write's answer has been read. */
  isPolledAt?(url: string): boolean;
  /** Whether this is the record that the write acts on, as /runs/88 is for /runs/88/apply. */
  isRecordAt?(url: string): boolean;
  /** What the write's answer called it. */
  ids?: string[];
  /** Events that came before that answer had been read. */
  early?: string[];
  refuse?(message: string | undefined): void;
  /** The write's answer or a poll has shown it running. */
  hasRun?: boolean;
  /** It counts as running until then, unless more is heard. */
  runsUntil?: number;
}

export class Jobs {
  private readonly latest = new WeakMap<Action, Job>();

  /** Wraps the report of a write's answer, so that a poll can correct it. */
  follow(action: Action, { url: writeUrl, isScripted, isIncidental }: SentWrite, report: OnResponse): OnResponse {
    const job: Job = {};
    if (isScripted && !isIncidental) this.latest.set(action, job);
    return ({ data, ...response }) => {
      report(response);
      // A record with an id of its own only belongs to a task or a job.
      const isRecord = jobsIn(data).some(({ id }) => id !== undefined);
      const isId = (key: string) =>
        response.status === ACCEPTED ? ID_KEY.test(key) || JOB_KEY.test(key) : !isRecord && JOB_KEY.test(key);
      const named = idsIn(data, isId);
      job.ids = named;
      job.hasRun = jobsIn(data).some(saysRunning);
      const own = partsOf(writeUrl).filter((part) => /\d{3}/.test(part));
      job.isPolledAt = (url) => {
        const parts = partsOf(url);
        return (
          job.isRecordAt?.(url) || [...named, ...(parts.includes('poll') ? own : [])].some((id) => parts.includes(id))
        );
      };
      job.isRecordAt = (url) => response.status === ACCEPTED && /\/\d+$/.test(url) && writeUrl.startsWith(`${url}/`);
      job.refuse = (message) => report({ ...response, isRejection: true, message });
      for (const events of job.early?.splice(0) ?? []) hear(job, events);
    };
  }

  /** What to do with the answer to a read, if that may poll the action's job. */
  onPoll(action: Action, url: string): OnResponse | undefined {
    const job = this.latest.get(action);
    if (!job || job.isPolledAt?.(url) === false) return undefined;
    return ({ data }) => {
      if (!job.isPolledAt?.(url)) return;
      // Until it has been seen to run, a record's failure is an earlier one.
      const isRunning = jobsIn(data).some(saysRunning);
      const failure = isRunning || (job.isRecordAt?.(url) && !job.hasRun) ? undefined : failureOfJob(data);
      if (failure) job.refuse?.(failure.message);
      job.hasRun ||= isRunning;
      job.runsUntil = isRunning ? performance.now() + POLL_PATIENCE_MS : 0;
    };
  }

  /** Hears a piece of a stream of events, which may tell how the action's job has ended. */
  onEvents(action: Action | undefined, piece: unknown): void {
    const job = action && this.latest.get(action);
    if (!job || job.ids?.length === 0 || !(typeof piece === 'string' || piece instanceof Uint8Array)) return;
    const text = typeof piece === 'string' ? piece : new TextDecoder().decode(piece.subarray(0, MAX_EVENT_BYTES));
    if (job.ids) hear(job, text);
    else job.early = [...(job.early ?? []), text].slice(-MAX_EARLY_EVENTS);
  }

  isRunning(action: Action | undefined): boolean {
    return performance.now() < ((action && this.latest.get(action)?.runsUntil) ?? 0);
  }
}

function hear(job: Job, events: string): void {
  for (const line of events.split('\n')) {
    // A long event comes in pieces, of which the first is no JSON yet.
    const named = [...line.matchAll(ID_IN_EVENT)].map(([, id]) => id);
    if (!job.ids?.some((id) => named.includes(id))) continue;
    const event = parseJson(line.replace(/^data:/, ''));
    // An event's own type may be "error" for one line of a log.
    const failure = isRecord(event) && failureOfJob({ ...event, type: undefined });
    if (failure) job.refuse?.(failure.message);
    if (failure || HAS_ENDED.test(line)) job.runsUntil = 0;
    else if (HAS_BEGUN.test(line)) job.runsUntil = performance.now() + STREAM_PATIENCE_MS;
  }
}

const saysRunning = ({ done, status, state }: Record<string, unknown>): boolean =>
  done === false || RUNNING.test(String(status ?? state));

const partsOf = (url: string): string[] =>
  url
    .replace(/^\w+:\/\/[^/]*/, '')
    .replace(/\.json\b|[?&](page|limit|offset)=\d+/g, '/')
    .split(/[/?&=]/)
    .filter(Boolean);

function idsIn(data: unknown, isId: (key: string) => boolean): string[] {
  const entries = jobsIn(data).flatMap(Object.entries);
  return entries.flatMap(([key, value]) => (isId(key) && value ? partsOf(String(value)).slice(-1) : []));
}
