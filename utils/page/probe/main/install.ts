// The probe: the one script that runs in a page's own world. It tells what an action caused from what the page
// does anyway, so that the one can be waited for and held, and the other left alone.
import { pageLoad } from '../../../lib/page-load';
import type { Notice } from '../../../protocol/page-probe';
import { OWNED_MARK } from '../../../protocol/probe-marks';
import { HANDSHAKE, openWire, type ProbeCommands, type ProbeReports, type Remote } from '../wire';
import { Causes, TRACE_LIFE_MS, traceOf } from './causes';
import { watchChoosers } from './choosers';
import { watchClipboard } from './clipboard';
import { watchDatabases } from './databases';
import { watchDialogs } from './dialogs';
import { watchFetch } from './fetch';
import { watchFileReads } from './file-reads';
import { watchFiles } from './files';
import { watchForms } from './forms';
import { Guard } from './guard';
import { watchLeaving } from './leaving';
import { watchLocalStorage } from './local-storage';
import { watchMessages } from './messages';
import { guardParting } from './parting';
import { Patches } from './patches';
import { lendPointerCapture } from './pointer-capture';
import { watchPopups } from './popups';
import type { Probe } from './probe';
import { runScriptLinks } from './script-links';
import { watchSockets } from './sockets';
import { watchSources } from './sources';
import { watchTimers } from './timers';
import { watchTransports } from './transports';
import { isPutOff, mayWriteLater } from './undo-notice';
import { Work } from './work';
import { watchWorkers } from './workers';
import { watchXhr } from './xhr';

/** A probe that no run has claimed by then is in one of the user's own tabs. */
const DORMANT_LIFE_MS = 3000;
const USER_INPUT = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'keydown', 'keyup', 'drop', 'paste'];

export function installProbe(): void {
  const isFirst = window.dispatchEvent(new FocusEvent(HANDSHAKE, { cancelable: true }));
  if (isFirst) new Installation();
}

class Installation implements Probe {
  readonly patches = new Patches();
  readonly causes = new Causes();
  readonly work = new Work();
  private readonly guard = new Guard(this);
  private owned = isMarkedAsOwned();
  private script?: Remote<ProbeReports>;
  /** Dialogs that came while the page was loading, before the run had claimed it. */
  private readonly early: Notice[] = [];
  private readonly putOff: (() => void)[] = [];
  private removal?: AbortSignal;
  private leaving = false;

  constructor() {
    const commands = this.watchPage();
    this.removeIn(this.owned ? TRACE_LIFE_MS : DORMANT_LIFE_MS);
    this.patches.listen<FocusEvent>(window, HANDSHAKE, (event) => {
      event.stopImmediatePropagation();
      event.preventDefault();
      if (!event.relatedTarget && this.removal) this.removeIn(TRACE_LIFE_MS);
      // The first wire stays for as long as its script lives, so a page cannot put its own in place.
      if (!event.relatedTarget || this.script?.('isThere')) return;
      this.script = openWire<ProbeReports>(event.relatedTarget, 'probe', commands);
    });
  }

  readonly isOwned = (): boolean => this.owned;
  readonly isGuarding = (): boolean => this.owned || !this.guard.held.denials.isEmpty;

  onLeaving(): void {
    this.leaving = true;
  }

  afterDialogs(step: () => void): void {
    if (this.early.length > 0) this.putOff.push(step);
    else step();
  }

  private reportEarlyDialogs(): void {
    for (const notice of this.early.splice(0)) if (this.script) this.notify(notice);
    for (const step of this.putOff.splice(0)) step();
  }

  notify(notice: Notice): boolean {
    if (!this.script && notice.type === 'dialog') this.early.push(notice);
    const heard = this.script?.('notify', notice);
    // An extension that was unloaded had no chance to say goodbye.
    if (this.script && heard === undefined) this.removeIn(0);
    return heard === true;
  }

  private watchPage(): ProbeCommands {
    const { causes, work, patches, guard } = this;
    const timers = watchTimers(this);
    const isDialogOpen = watchDialogs(this);
    const leave = watchLeaving(this, guard, watchForms(this, guard));
    for (const watch of [watchFetch, watchXhr, watchPopups, watchSources]) watch(this, guard);
    for (const watch of [watchMessages, watchChoosers, watchClipboard, runScriptLinks, lendPointerCapture]) watch(this);
    watchFileReads(this);
    for (const watch of [watchSockets, watchTransports, watchDatabases, watchFiles]) watch(this, guard);
    const { proceed, askWorkerAgain } = watchWorkers(this, guard);
    const storage = watchLocalStorage(this, guard);
    for (const type of ['animationstart', 'transitionrun'])
      patches.listen(window, type, (event) => causes.onAnimation(event));
    for (const type of USER_INPUT) patches.listen(window, type, (event) => this.onInput(event));

    return {
      claim: (claim) => {
        this.owned = true;
        this.removal = undefined;
        this.reportEarlyDialogs();
        guard.arrive(claim);
        return [...guard.habits.earlier];
      },
      begin: (permit) => {
        causes.begin(permit);
        storage.begin();
        this.leaving = false;
      },
      noteTyping: (text) => causes.action && guard.typed.add(causes.action, text),
      enter() {
        if (!causes.action) return;
        causes.action.activeAt = performance.now();
        causes.echoing = true;
        causes.enter(traceOf(causes.action, true));
      },
      exit: () => void causes.exit(),
      poll: (painted) => {
        if (painted) causes.echoing = false;
        if (causes.suspect) causes.suspect.activeAt = performance.now();
        timers.drive();
        storage.check();
        const { leaving } = this;
        this.leaving = false;
        const { busy, unanswered } = work.statusOf(causes.action);
        const dueInMs = timers.dueIn(causes.action);
        const isTimerLate = dueInMs !== undefined && dueInMs <= 0;
        const isBusy = busy || isTimerLate || guard.jobs.isRunning(causes.action);
        return { busy: isBusy, unanswered, leaving, seen: guard.seen, dueInMs };
      },
      isUnsent: () => causes.unsent !== undefined,
      mayWriteLater: () => mayWriteLater(causes.action),
      drive: timers.drive,
      hasWorkLeft(isApprovedOnly) {
        if (timers.hasLingering(isApprovedOnly)) return true;
        const action = isApprovedOnly ? causes.owing : causes.action;
        return action !== undefined && !causes.mayBeUsers && isPutOff(action);
      },
      proceed,
      askWorkerAgain,
      decide: (request, release) => guard.held.decide(request, release),
      leave,
      isDialogOpen,
      abandon: () => {
        guard.held.dropAll();
        this.removeIn(causes.action ? TRACE_LIFE_MS : DORMANT_LIFE_MS);
      },
      remove: () => {
        this.retire();
        this.script = undefined;
        if (causes.action && !causes.mayBeUsers) guardParting((request) => guard.wouldHold(request));
      },
    };
  }

  private onInput({ isTrusted }: Event): void {
    const { causes } = this;
    // Our own events can set off trusted ones, as a click on a label does.
    if (!isTrusted || causes.isInsideAction) return;
    if (causes.userActiveAt <= (causes.action?.activeAt ?? 0)) this.notify({ type: 'taken' });
    causes.userActiveAt = performance.now();
    causes.run('user', () => {});
    this.onUserBack();
  }

  /** What the page sends from now on may be the user's own wish. */
  private onUserBack(): void {
    const hasStayed = !this.owned && this.isGuarding();
    this.guard.held.denials.clear();
    if (hasStayed) this.patches.remove();
  }

  /** An autosave or a retry outlives the run. So after a denial the probe stays, only to refuse, until the user is back. */
  private retire(): void {
    this.guard.held.dropAll();
    this.owned = false;
    this.guard.unpark();
    this.reportEarlyDialogs();
    if (!this.isGuarding()) {
      this.patches.remove();
      return;
    }
    // An editor may take its keys in a frame, and save from the page around it.
    for (const { contentDocument } of document.querySelectorAll('iframe')) {
      if (!contentDocument) continue;
      for (const type of USER_INPUT)
        this.patches.listen(contentDocument, type, ({ isTrusted }) => isTrusted && !this.owned && this.onUserBack());
    }
  }

  private removeIn(delay: number): void {
    const removal = AbortSignal.timeout(delay);
    this.removal = removal;
    removal.addEventListener('abort', () => this.removal === removal && this.retire());
  }
}

function isMarkedAsOwned(): boolean {
  return pageLoad()?.serverTiming?.some(({ name }) => name === OWNED_MARK) ?? false;
}
