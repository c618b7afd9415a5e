// Synchronous calls between the page script and the probe in the page's own world. They travel as events on a
// node that is in no document, so a page's listeners never see them.
import type { Activity, Claim, Notice, Permit } from '../../protocol/page-probe';

/** The event that hands the probe its end of the wire, as `relatedTarget`. */
export const HANDSHAKE = 'errand-probe';

export interface ProbeStatus extends Activity {
  /** Work that the current action started is still going on. */
  busy: boolean;
}

export interface ProbeCommands {
  /** A run has this page. Gives the endpoints that were recurring before the probe came. */
  claim(claim: Claim): string[];
  begin(permit: Permit): void;
  /** The action that has begun types this. */
  noteTyping(text: string): void;
  /** Our events are dispatched between `enter` and `exit`. */
  enter(): void;
  exit(): void;
  /** `painted` says that a frame has passed since our last events. */
  poll(painted: boolean): ProbeStatus;
  /** Runs a hidden page's due frames and timers. */
  drive(): void;
  isDialogOpen(): boolean;
  /** Nothing has been asked or sent for the latest action. */
  isUnsent(): boolean;
  /** The latest action may have put its write off behind "Undo". */
  mayWriteLater(): boolean;
  /** An action's timer, or a notice that offers "Undo", may yet lead to a write. */
  hasWorkLeft(isApprovedOnly: boolean): boolean;
  proceed(): void;
  askWorkerAgain(values: string[]): boolean;
  decide(request: string, release: boolean): void;
  /** True if the page warns of unsaved work and so may not be left. */
  leave(force: boolean): boolean;
  /** Nobody is left to ask: drop what is held, and go once the hold window has closed. */
  abandon(): void;
  remove(): void;
}

export interface ProbeReports {
  isThere(): boolean;
  /** False if no run is there to hear it. */
  notify(notice: Notice): boolean;
}

type Methods<Table> = { [Name in keyof Table]: (...args: never[]) => unknown };

/** Gives undefined when the other end is gone. */
export type Remote<Table extends Methods<Table>> = <Name extends keyof Table>(
  name: Name,
  ...args: Parameters<Table[Name]>
) => ReturnType<Table[Name]> | undefined;

// Taken as the script starts, which at `document_start` is before a page could replace them.
const { apply } = Reflect;
const { parse, stringify } = JSON;
const { addEventListener, dispatchEvent } = EventTarget.prototype;
const Message = CustomEvent;
const readDetail = Object.getOwnPropertyDescriptor(CustomEvent.prototype, 'detail')?.get as () => string;

/** Older libraries give arrays a `toJSON` that turns them into text. */
function asItIs(this: Record<string, unknown>, key: string): unknown {
  return this[key];
}

export function openWire<Theirs extends Methods<Theirs>>(
  node: EventTarget,
  end: 'probe' | 'script',
  ours: ProbeCommands | ProbeReports,
): Remote<Theirs> {
  const other = end === 'probe' ? 'script' : 'probe';
  // Firefox lets only primitives cross between worlds.
  const post = (type: string, data: unknown[]) =>
    apply(dispatchEvent, node, [new Message(type, { detail: stringify(data, asItIs) })]);
  const listen = (type: string, receive: (data: unknown[]) => void) =>
    apply(addEventListener, node, [type, (event: Event) => receive(parse(apply(readDetail, event, [])))]);

  let reply: unknown;
  listen(`${end}-reply`, ([value]) => {
    reply = value;
  });
  listen(end, ([name, ...args]) => {
    post(`${other}-reply`, [apply(ours[name as keyof typeof ours], ours, args)]);
  });

  return (name, ...args) => {
    reply = undefined;
    post(other, [name, ...args]);
    return reply as ReturnType<Theirs[typeof name]> | undefined;
  };
}
