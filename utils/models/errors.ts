// What can go wrong in one request. `diagnose` says what each means for the user.
import { Failure } from '../lib/failure';
import { isRecord } from './calls/loose-json';

/** Trying again may help. The message gives the cause; the cure is added when the retries are used up. */
export class Transient extends Failure {
  readonly retries: number = 5;
  readonly cure: string = 'Wait a little and send a message to go on, or switch to another model.';

  constructor(
    cause: string,
    /** How long the server asked us to wait. */
    readonly waitMs?: number,
  ) {
    super(cause);
  }
}

export class Unreachable extends Transient {
  override readonly retries = 2;
  override readonly cure =
    "Check that the server is running, that you are online, and the address in Errand's settings.";

  constructor(baseUrl: string) {
    super(`Could not reach the model server at ${baseUrl}.`);
  }
}

export class Stall extends Transient {
  override readonly retries = 2;

  constructor(silentMs: number) {
    super(`The model server sent nothing for ${Math.round(silentMs / 1000)} seconds.`);
  }
}

export const brokenStream = () => new Transient("The model's reply broke off before its end.");

export const refusal = () =>
  new Failure("The provider's content filter refused this request. Reword the task, or switch to another model.");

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
