import type { PageRequest } from '../protocol/intent';
import type { Dialog } from '../protocol/page-probe';
import type { PageLink } from './page-calls';

type Fate = 'released' | 'dropped' | 'lost';

export interface RefusedDialog {
  dialog: Dialog;
  shown: string;
  value?: string;
  link: PageLink;
}

/** What has come of one action, beside what the page shows. */
export class ActionRecord {
  readonly id = crypto.randomUUID();
  readonly holds: { request: PageRequest; fate?: Fate }[] = [];
  readonly accepted: Dialog[] = [];
  readonly refused: RefusedDialog[] = [];
  /** Its result has been given, so what happens now goes into a later one. */
  isOver = false;
  /** A write has gone out, so it must not be repeated. */
  hasWritten = false;
  tabsOpened = 0;

  constructor(
    readonly call: string,
    readonly approved: boolean,
  ) {}

  get wasDenied(): boolean {
    return this.holds.some(({ fate }) => fate === 'dropped');
  }

  /** The writes that were blocked and that the user has since approved. */
  get toRedo(): PageRequest[] {
    return this.holds
      .filter(({ request, fate }) => !request.releasable && fate === 'released')
      .map(({ request }) => request);
  }
}
