// A write may only start a job. Whether the application took it is then told to the page as that polls.
import type { SentWrite } from '../../../protocol/page-probe';
import type { Action } from './causes';
import { failureOfJob, jobsIn } from './rejections';
import type { OnResponse } from './responses';

const ACCEPTED = 202;
const POLL_PATIENCE_MS = 2500;
const JOB_KEY = /^(j|job|task|operation)_?id$/i;
const ID_KEY = /^(uu)?id$|(status|poll)_?ur[il]$/i;
const RUNNING = /^(pending|queued|started|running|working|processing|(in.?)?progress)$/i;

interface Job {
  /** Whether a request to this address asks how it is going. Absent until the write's answer has been read. */
  isPolledAt?(url: string): boolean;
  refuse?(message: string | undefined): void;
  /** When a poll last said so. */
  runningAt?: number;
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
      const own = partsOf(writeUrl).filter((part) => /\d{3}/.test(part));
      job.isPolledAt = (url) => {
        const parts = partsOf(url);
        return [...named, ...(parts.includes('poll') ? own : [])].some((id) => parts.includes(id));
      };
      job.refuse = (message) => report({ ...response, isRejection: true, message });
    };
  }

  /** What to do with the answer to a read, if that may poll the action's job. */
  onPoll(action: Action, url: string): OnResponse | undefined {
    const job = this.latest.get(action);
    if (!job || job.isPolledAt?.(url) === false) return undefined;
    return ({ data }) => {
      if (!job.isPolledAt?.(url)) return;
      const failure = failureOfJob(data);
      if (failure) job.refuse?.(failure.message);
      job.runningAt = !failure && jobsIn(data).some(saysRunning) ? performance.now() : undefined;
    };
  }

  isRunning(action: Action | undefined): boolean {
    const runningAt = action && this.latest.get(action)?.runningAt;
    return runningAt !== undefined && performance.now() - runningAt < POLL_PATIENCE_MS;
  }
}

const saysRunning = ({ done, status, state }: Record<string, unknown>): boolean =>
  done === false || RUNNING.test(String(status ?? state));

const partsOf = (url: string): string[] =>
  url
    .replace(/^\w+:\/\/[^/]*/, '')
    .split(/[/?&=]/)
    .filter(Boolean);

function idsIn(data: unknown, isId: (key: string) => boolean): string[] {
  const entries = jobsIn(data).flatMap(Object.entries);
  return entries.flatMap(([key, value]) => (isId(key) && value ? partsOf(String(value)).slice(-1) : []));
}
