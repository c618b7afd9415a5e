// The page script's side of the probe: it acts, settles, and carries the probe's reports to the run that they concern.

import { Failure } from '../../lib/failure';
import { done } from '../../lib/replies';
import { brief, shorten } from '../../lib/text';
import type { Handlers } from '../../protocol/calls';
import type { PageAction } from '../../protocol/page-acting';
import type { Notice, Notices, Permit, ProbeCalls, Sealed } from '../../protocol/page-probe';
import { highlight, type Inspection, inspectAction, resultByNow } from '../acting';
import { ErrorNotices } from '../acting/error-notices';
import { noteSaved, noteStored } from '../acting/facts/changes';
import { isSearchField } from '../acting/facts/forms';
import { linksTo } from '../acting/facts/links';
import { errorMarksIn, formErrors } from '../acting/form-errors';
import { takesText } from '../acting/input/editing';
import { leaveField } from '../acting/input/focus';
import { keyTarget } from '../acting/input/keyboard';
import { watchForObjections } from '../acting/objections';
import { Questions } from '../acting/questions';
import type { Refs } from '../dom/refs';
import { redact } from '../dom/secrets';
import { contains } from '../dom/tree';
import { addressOfDocument } from '../reading/snapshot';
import type { Client } from '../serve';
import { Clock } from './clock';
import { ProbedDispatcher } from './dispatcher';
import { maskRequest } from './masking';
import { HANDSHAKE, openWire, type ProbeCommands, type Remote } from './wire';

const MAX_DIALOG_TEXT = 2000;
const MAX_ERROR_TEXT = 300;
/** One call waits this long, and looks at the page every so many ticks. */
const DRAIN_CAP_MS = 7000;
const DRAIN_TICKS = 6;

export class Session {
  readonly clock = new Clock();
  private readonly wireNode = document.createTextNode('');
  private readonly probe: Remote<ProbeCommands>;
  /** The runs that have this page, oldest first. */
  private readonly clients = new Set<Client>();
  private readonly actors = new Map<string, Client>();
  private readonly holders = new Map<string, Client>();
  private dispatcher?: ProbedDispatcher;
  /** What was marked as wrong before the latest action. Undefined in a document that has had none. */
  private earlierErrors?: Element[];
  private objections?: () => string[];
  private readonly errorNotices = new ErrorNotices();
  private notices?: Notices;
  private editedLast?: Element;

  /** `end` is called once the page has been given back. */
  constructor(
    private readonly refs: Refs,
    private readonly end: () => void,
  ) {
    this.probe = openWire<ProbeCommands>(this.wireNode, 'script', {
      isThere: () => true,
      notify: (notice) => this.relay(notice),
    });
  }

  handlersFor(client: Client): Handlers<ProbeCalls> {
    const { refs, probe } = this;
    const questions = new Questions(refs);
    return {
      claim: ({ arrival, denied }) => {
        this.clients.add(client);
        if (arrival) this.actors.set(arrival.action, client);
        window.dispatchEvent(new FocusEvent(HANDSHAKE, { relatedTarget: this.wireNode }));
        const own = denied.filter(({ origin }) => origin === window.origin);
        return { url: location.href, origin: window.origin, recurring: probe('claim', { arrival, denied: own }) ?? [] };
      },
      inspect: ({ action }) => {
        const { move, seal } = this.inspect(action);
        return { move, seal };
      },
      linksTo: ({ url }) => linksTo(url, refs),
      highlight: ({ ref, on }) => done(highlight(refs, ref, on)),
      watch: (permit) => done(this.begin(client, permit)),
      act: ({ own, later, permit, expires }) => {
        if (Date.now() > expires || !later.every((each) => this.ifIntact(each))) return null;
        const inspection = this.ifIntact(own);
        this.earlierErrors = inspection?.move.form ? errorMarksIn(document) : [];
        if (!inspection) return null;
        const dispatcher = this.begin(client, permit);
        const { target, value, field } = inspection.move;
        this.objections = watchForObjections(inspection.move, inspection.element, permit.approved);
        if (permit.approved) questions.begin(inspection.element);
        if (target.role === 'textbox' && value && field !== 'secret') probe('noteTyping', value);
        if (inspection.move.gesture === 'edit') this.editedLast = inspection.element;
        if (permit.approved && inspection.move.changes) noteSaved();
        return inspection.perform(dispatcher);
      },
      readAgain: () => resultByNow(refs),
      notices: () => this.errorNotices.begin(),
      pageErrors: ({ before, isDelete, fields }) => this.errorNotices.since(before, isDelete, fields),
      formErrors: ({ fields, standing }) => {
        this.errorNotices.refusals = formErrors(fields, this.earlierErrors, standing);
        return this.errorNotices.refusals;
      },
      stored: ({ changes }) => done(noteStored(changes)),
      objections: () => this.objections?.() ?? [],
      offer: ({ isNewPage, fields }) => questions.offer(isNewPage, fields),
      settle: ({ afresh }) => {
        this.dispatcher ??= new ProbedDispatcher(probe, this.clock);
        if (afresh) this.dispatcher.restart();
        return this.dispatcher.report();
      },
      draw: () => done(probe('drive')),
      halt: () => done(this.dispatcher?.halt()),
      decide: ({ request, release }) => done(this.decide(request, release)),
      mask: maskRequest,
      leave: ({ force }) => ({ warns: probe('leave', force) ?? false }),
      traverse: ({ delta }) => done(history.go(delta)),
      proceed: () => done(probe('proceed')),
      askWorkerAgain: ({ values }) => ({ wasAsked: probe('askWorkerAgain', values) ?? false }),
      leaveField: async () => done(await this.leaveField()),
      drain: async ({ isApprovedOnly = false }) => ({ isPending: await this.drain(isApprovedOnly) }),
      release: () => {
        this.drop(client);
        if (this.clients.size === 0) this.close();
        return {};
      },
    };
  }

  /** The background has died. The refs stay, since its run may resume. */
  onDisconnect(client: Client): void {
    this.drop(client);
    if (this.clients.size > 0) return;
    this.dispatcher?.halt();
    this.probe('abandon');
  }

  /** Resolves once the page has had a frame to draw in, also in a hidden tab. */
  async drawFrame(): Promise<void> {
    if (document.hidden) await this.clock.nextTick();
    this.probe('drive');
    await this.clock.nextFrame();
  }

  close(): void {
    this.probe('remove');
    this.end();
  }

  private inspect(action: PageAction): Inspection {
    if (this.probe('isDialogOpen')) {
      throw new Failure("One of the page's own dialogs is open.", 'Ask the user to close it, or navigate to leave.');
    }
    return inspectAction(action, this.refs);
  }

  private ifIntact({ action, seal }: Sealed): Inspection | undefined {
    try {
      const inspection = this.inspect(action);
      return inspection.seal === seal ? inspection : undefined;
    } catch {
      // Planning again will say what has become of the target.
      return undefined;
    }
  }

  private begin(client: Client, permit: Permit): ProbedDispatcher {
    for (const other of this.clients) if (other !== client) other.notify({ type: 'taken' });
    this.actors.set(permit.action, client);
    this.probe('begin', permit);
    this.dispatcher = new ProbedDispatcher(this.probe, this.clock);
    return this.dispatcher;
  }

  private decide(request: string, release: boolean): void {
    this.holders.delete(request);
    if (release) noteSaved();
    this.probe('decide', request, release);
    this.dispatcher?.restart();
  }

  /** Else the next change of tab would leave it, with nobody there to ask about what the page then saves. */
  private async leaveField(): Promise<void> {
    const field = keyTarget();
    const isAtRisk =
      this.editedLast &&
      contains(this.editedLast, field) &&
      document.hasFocus() &&
      takesText(field) &&
      !isSearchField(field);
    if (!isAtRisk || !this.probe('isUnsent')) return;
    this.dispatcher?.dispatch(() => leaveField(field));
    await this.dispatcher?.settle();
  }

  private async drain(isApprovedOnly: boolean): Promise<boolean> {
    const deadline = performance.now() + DRAIN_CAP_MS;
    while (this.probe('hasWorkLeft', isApprovedOnly)) {
      if (performance.now() > deadline) return true;
      for (let tick = 0; tick < DRAIN_TICKS; tick++) await this.clock.nextTick();
      this.probe('drive');
    }
    return false;
  }

  private drop(client: Client): void {
    this.clients.delete(client);
    for (const [request, holder] of this.holders) if (holder === client) this.decide(request, false);
  }

  private relay(notice: Notice): boolean {
    const client = this.recipientOf(notice);
    if (!client || !this.clients.has(client)) return false;
    if (notice.type === 'held') this.holders.set(notice.request.id, client);
    const shown = masked(notice);
    if (shown.type === 'held') shown.page = addressOfDocument();
    if (shown.type === 'sent') shown.write.notices = this.noticesBefore();
    client.notify(shown);
    return true;
  }

  /** One reading serves the writes that leave together. */
  private noticesBefore(): Notices {
    if (!this.notices) this.clock.nextTask().then(() => delete this.notices);
    this.notices ??= this.errorNotices.begin();
    return this.notices;
  }

  private recipientOf(notice: Notice): Client | undefined {
    if (notice.type === 'withdrawn') return this.holders.get(notice.request);
    return 'action' in notice && notice.action ? this.actors.get(notice.action) : [...this.clients].at(-1);
  }
}

function masked(notice: Notice): Notice {
  if (notice.type === 'held') return { ...notice, request: maskRequest(notice.request) };
  if (notice.type === 'answered') {
    const { message } = notice.response;
    return { ...notice, response: { ...notice.response, message: message && brief(redact(message), MAX_ERROR_TEXT) } };
  }
  if (notice.type !== 'dialog') return notice;
  const clean = (text: string) => shorten(redact(text), MAX_DIALOG_TEXT);
  return { ...notice, shown: clean(notice.dialog.text), value: notice.value && clean(notice.value) };
}
