import { serialQueue } from '../lib/serial-queue';
import type { Harm } from '../protocol/cards';
import type { Detail, Write } from '../protocol/details';
import type { PageRequest } from '../protocol/intent';
import type { Dialog } from '../protocol/page-probe';
import { warnsOfOverwriting } from '../safety/vocabulary/losses';
import type { PageLink } from './page-calls';
import type { Writes } from './writes';

type Fate = 'released' | 'dropped' | 'lost';

export interface StoppedWrite {
  request: PageRequest;
  /** The page that sends it. */
  page: string;
  harm?: Harm;
  lost: AbortSignal;
  fate?: Fate;
  /** Present if its answer also speaks for the action's other writes. */
  answeredAt?: number;
}

export interface RefusedDialog {
  dialog: Dialog;
  shown: string;
  value?: string;
  link: PageLink;
}

/** What has come of one action, beside what the page shows. */
export class ActionRecord {
  readonly id = crypto.randomUUID();
  readonly startedAt = Date.now();
  readonly holds: StoppedWrite[] = [];
  readonly inTurn = serialQueue();
  /** How many of its writes have been taken to the gate. */
  questions = 0;
  readonly accepted: Dialog[] = [];
  readonly alerts: { text: string; followsWrite: boolean }[] = [];
  readonly refused: RefusedDialog[] = [];
  /** Its result has been given, so what happens now goes into a later one. */
  isOver = false;
  /** A write has gone out, so it must not be repeated. */
  hasWritten = false;
  tabsOpened = 0;
  /** What the journal has been told of each write, by its key. */
  readonly reported = new Map<string, Write['outcome']>();

  constructor(
    readonly call: string,
    readonly approved: boolean,
    readonly writes: Writes,
  ) {}

  get wasDenied(): boolean {
    return this.holds.some(({ fate }) => fate === 'dropped');
  }

  /** A page that asks whether to overwrite has not saved yet. A PUT before that is of a draft, and stores nothing twice. */
  get isRepeatable(): boolean {
    const { main } = this.writes;
    const asksFirst = warnsOfOverwriting(this.refused[0]?.dialog.text ?? '');
    return !this.hasWritten || (asksFirst && main.length > 0 && main.every(({ method }) => method === 'PUT'));
  }

  /** The user has said yes to one of its writes. */
  get hasApprovedWrite(): boolean {
    return this.holds.some(({ fate, answeredAt }) => fate === 'released' && answeredAt !== undefined);
  }

  /** The writes that were blocked and that the user has since approved. */
  get toRedo(): PageRequest[] {
    return this.holds
      .filter(({ request, fate }) => !request.releasable && fate === 'released')
      .map(({ request }) => request);
  }
}

export function dismissed({ dialog, shown, value }: RefusedDialog): Detail {
  return { kind: 'dialog', dialog: dialog.kind, text: shown, accepted: false, value };
}
