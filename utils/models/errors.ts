import { msg, UserFailure } from '../i18n/messages';
import { isRecord } from '../lib/text';
import type { UserText } from '../protocol/user-text';

/** Trying again may help. The message gives the cause; the cure is added when the retries are used up. */
export class Transient extends UserFailure {
  readonly retries: number = 5;
  readonly cure: UserText = msg('waitALittle');

  constructor(
    cause: UserText,
    /** How long the server asked us to wait. */
    readonly waitMs?: number,
  ) {
    super(cause);
  }
}

export class Unreachable extends Transient {
  override readonly retries = 2;
  override readonly cure = msg('checkServer');

  constructor(baseUrl: string) {
    super(msg('serverUnreachable', baseUrl));
  }
}

export class Stall extends Transient {
  override readonly retries = 2;

  constructor(silentMs: number) {
    super(msg('serverStalled', Math.round(silentMs / 1000)));
  }
}

export const brokenStream = () => new Transient(msg('brokenStream'));

export const refusal = () => new UserFailure(msg('contentFiltered'));

/** Finds the error in a body that may be a string, an array or an object, and be wrapped in `error`. */
function unwrap(body: unknown): Record<string, unknown> {
  if (Array.isArray(body)) return unwrap(body[0]);
  if (!isRecord(body)) return { message: body };
  return body.error ? unwrap(body.error) : body;
}

/** A server's own report of an error, in a response or in the middle of a stream. */
export class ServerError extends Error {
  readonly status: number | undefined;
  /** The whole report, codes included, for matching. */
  readonly report: string;

  constructor(
    body: unknown,
    status?: number,
    readonly headers?: Headers,
  ) {
    const { message, detail, code } = unwrap(body);
    const report = typeof body === 'string' ? body : JSON.stringify(body ?? '');
    super([message, detail].find((words) => typeof words === 'string') ?? (body ? report : ''));
    this.report = report.slice(0, 4000);
    this.status = status ?? (typeof code === 'number' ? code : undefined);
  }
}
