// The way from a tool's page actions to its result: inspect, let the gate judge, perform each in turn, and read back.

import { failureOf } from '../agent/perform-call';
import { Denied, type Outcome, type Plan, type RunningCall } from '../agent/tool';
import { msg } from '../i18n/messages';
import { statusFrom } from '../journal/outcomes';
import { Failure } from '../lib/failure';
import { shorten } from '../lib/text';
import { ignore } from '../lib/waiting';
import type { Intent } from '../protocol/intent';
import { dismissed, type RefusedDialog } from '../tabs/action-record';
import { pageOf, unsent } from '../tabs/holds';
import type { ToolContext } from './context';
import { areAsPlanned, effectOf, type FrameAction, type InspectedAction, inspect } from './inspect';
import { type ActionPermissions, detailsOfAction, type PerformedAction, perform } from './perform';
import { putBack } from './put-back';
import { readBack } from './read-back';
import { requireKept } from './undone';

const MAX_CHANGES = 3;
const LONGEST_QUOTED_DIALOG = 300;
const REST_WENT = 'Other requests of this action were answered. Read the page for what they brought.';
const WENT_ON = 'Nothing was submitted. The page went on by itself as it was filled, which may have been enough.';
const NOT_REPEATED = {
  fact: 'The page took the keys, but its request was blocked until it was approved, so the server does not have it.',
  advice: 'Do not send the keys again. Have the page save, or reload it: after that its requests wait for approval.',
};

export interface SequenceOptions {
  /** What to type if the page raises a prompt. */
  answer?: string;
  /** Follows the actions, and goes through the gate on its own, so that a card shows what is really in the form. */
  submit?: FrameAction;
}

/** Plans actions that run in order and give one result. */
export async function planActions(
  context: ToolContext,
  actions: FrameAction[],
  options: SequenceOptions = {},
): Promise<Plan> {
  const planned = await inspect(context, actions);
  return { ...effectOf(planned), run: (call) => new Sequence(context, call, options).run(planned) };
}

/** Done again, it would type its text twice or move on by two fields. */
const addsUp = ({ action, move }: PerformedAction): boolean =>
  action.kind === 'type' || (move.gesture === 'key' && !/Enter$|\+s$/i.test(move.value ?? ''));

class Sequence {
  /** The actions that are still to be done, as they were last inspected. */
  private pending: InspectedAction[] = [];
  /** The user approved them as destructive. */
  private approved = false;
  /** What the user has allowed for another try of the first of them. */
  private retry: Partial<ActionPermissions> = {};
  private latest?: PerformedAction;
  private readonly done: PerformedAction[] = [];

  constructor(
    private readonly context: ToolContext,
    private readonly call: RunningCall,
    private readonly options: SequenceOptions,
  ) {}

  async run(planned: InspectedAction[]): Promise<Outcome> {
    const { context, call } = this;
    const { submit } = this.options;
    [this.pending, this.approved] = [planned, call.approved];
    let isRedrawn = false;
    try {
      await this.performAll();
      if (statusFrom(call.details) === 'ok') await requireKept(context, this.done);
      if (submit && statusFrom(call.details) === 'ok' && !this.latest?.link.lost.aborted) {
        this.pending = await this.inspectSubmit(submit);
        isRedrawn = this.pending.length === 0;
        if (!isRedrawn) {
          await this.authorize();
          await this.performAll();
        }
      }
    } catch (error) {
      // Once something has been done, the driver needs to see the page, whatever went wrong after it.
      if (!this.latest || error instanceof Denied || !(error instanceof Failure)) throw error;
      call.details.push(failureOf(error));
    }
    const hasGoneOn = isRedrawn || (this.pending.length === 0 && this.latest?.link.lost.aborted);
    if (submit && this.latest?.action.kind !== 'submit')
      call.details.push({ kind: 'hint', text: hasGoneOn ? WENT_ON : 'Nothing was submitted.' });
    return readBack(context, call, { settling: this.latest?.settling, url: this.latest?.move.url });
  }

  /** Gives nothing if the field has gone in what the page loaded for it, as a pager's does. */
  private async inspectSubmit(submit: FrameAction): Promise<InspectedAction[]> {
    const { context, latest } = this;
    try {
      return await inspect(context, [submit]);
    } catch (error) {
      if (!latest?.settling.hasAnswers || (await inspect(context, [latest]).catch(ignore))) throw error;
      return [];
    }
  }

  /** Stops at the first action that fails. */
  private async performAll(): Promise<void> {
    while (true) {
      const performed = await this.performNext();
      const { record, result, link, settling } = performed;
      if (record.wasDenied) {
        const isPutBack = await putBack(this.context, this.call, performed).catch(ignore);
        if (settling.hasAnswers) this.call.details.push({ kind: 'hint', text: REST_WENT });
        throw new Denied(msg(isPutBack ? 'writeDeniedPutBack' : 'writeDenied'));
      }

      // A dialog had to be answered at once, with Cancel. Saying yes means another try.
      const [dialog] = record.refused;
      if (dialog && dialog.value !== '' && record.isRepeatable && !link.lost.aborted) {
        this.retry = { approved: await this.askAbout(dialog), yes: [...record.accepted, dialog.dialog] };
        continue;
      }
      this.call.details.push(...detailsOfAction(performed));

      // Chrome can only block a write that the probe does not see, so approving that means another try too.
      if (!dialog && record.toRedo.length > 0 && !record.hasWritten && !this.retry.passes) {
        if (addsUp(performed)) throw new Failure(NOT_REPEATED.fact, NOT_REPEATED.advice);
        this.call.details.push(...record.toRedo.map((write) => unsent(write, 'repeated')));
        this.retry = { ...this.retry, passes: record.toRedo };
      } else {
        this.done.push(performed);
        [this.pending, this.retry] = [this.pending.slice(1), {}];
        if (result.failed || this.pending.length === 0) return;
        if (link.lost.aborted) throw new Failure('The page navigated, so the rest was not done.');
      }
      if (!(await this.inspectAgain())) await this.authorize();
    }
  }

  /** If the page has changed since the gate saw it, nothing is done, and the gate is asked about what is there now. */
  private async performNext(): Promise<PerformedAction> {
    for (let changes = 1; ; changes++) {
      const { approved, options, retry } = this;
      const permissions: ActionPermissions = {
        approved,
        yes: approved ? ['first'] : [],
        answer: options.answer,
        passes: [],
        ...retry,
      };
      const performed = await perform(this.context, this.call, this.pending, permissions);
      this.latest = performed ?? this.latest;
      if (performed) return performed;
      if (changes === MAX_CHANGES)
        throw new Failure(
          'The page changed before the action, so nothing was done.',
          'It keeps changing; read the page again.',
        );
      await this.inspectAgain();
      await this.authorize();
    }
  }

  /** Resolves with whether the pending actions are still what the gate saw. */
  private async inspectAgain(): Promise<boolean> {
    const planned = this.pending;
    this.pending = await inspect(this.context, planned);
    return areAsPlanned(this.pending, planned);
  }

  private async authorize(): Promise<void> {
    this.approved = await this.call.authorize(effectOf(this.pending));
    this.retry = {};
  }

  /** Resolves with the gate's word on saying yes. */
  private async askAbout(refused: RefusedDialog): Promise<boolean> {
    const { dialog, shown, value, link } = refused;
    try {
      if (!(await this.inspectAgain())) throw new Failure('The page has changed since.', 'Read it again.');
      const kind = dialog.kind === 'alert' ? 'confirm' : dialog.kind;
      const intent: Intent = { kind: 'dialog', url: pageOf(link), dialog: kind, text: shown, value };
      return await this.call.authorize(effectOf(this.pending.slice(0, 1), intent));
    } catch (error) {
      this.call.details.push(dismissed({ ...refused, shown: shorten(shown, LONGEST_QUOTED_DIALOG) }));
      throw error;
    }
  }
}
