import browser from 'webextension-polyfill';
import { isRunning } from '../../journal/runs';
import { Failure } from '../../lib/failure';
import type { BlobRef } from '../../protocol/blobs';
import type { Answer } from '../../protocol/cards';
import { type Entry, MAIN_AGENT } from '../../protocol/events';
import { objectionToTask } from '../../safety/rules';
import { requireSite } from '../../safety/sites/sites';
import type { Store } from '../../store';
import { requireAccess } from '../../tabs/access';
import { type WorkspaceState, workspaceStateSchema } from '../../tabs/workspace';
import type { Seat, Seats } from '../conversations/open-conversations';
import { isPause } from '../conversations/pending-cards';
import { findProfile } from '../profiles';
import { HostedRun } from './hosted-run';
import { offerToResume } from './restart';

export interface RunRequest {
  conversation?: string;
  tabId: number;
  text: string;
  files: BlobRef[];
  attachedTabs: number[];
  allowedSites: string[];
  /** Chooses the steps in place of the model. */
  routine?: Omit<Extract<Entry, { type: 'routine_started' }>, 'type'>;
  /** Leaves the window's panel on what it shows, until a card needs the user. */
  quietly?: boolean;
}

export interface RunObserver {
  /** The user started a run of this conversation in this window. */
  onStart(conversation: string, windowId: number): Promise<void>;
  /** A run began or was released, or its waiting cards changed. */
  onChange(): void;
}

/** Starts, steers and resumes runs. */
export class Runs {
  /** Runs that are active, or that could still hold a write. */
  readonly busy = new Set<HostedRun>();

  constructor(
    private readonly store: Store,
    private readonly seats: Seats,
    private readonly browserSession: string,
    private readonly observer: RunObserver,
  ) {}

  /** Returns the conversation's id. */
  async send(message: RunRequest): Promise<string> {
    const { text, files } = message;
    const seat = await this.seats.open(message.conversation ?? crypto.randomUUID());
    const { conversation } = seat;
    const objection = objectionToTask(text, this.store.settings.current.guardrails);
    if (objection) throw new Failure(objection);

    const entries: Entry[] = [{ type: 'user_message', text, files }, ...noteOfTabs(message)];
    await seat.exclusively(() => {
      if (message.conversation && conversation.events.length === 0) throw new Failure('There is no such conversation.');
      return seat.run ? this.interject(seat, entries, message) : this.start(seat, entries, message);
    });
    return conversation.id;
  }

  async answer(id: string, card: string, answer: Answer): Promise<void> {
    const { kind } = await (await this.seats.open(id)).desk.answer(card, answer);
    if (kind === 'handover' && answer.choice === 'deny') this.stop(id);
  }

  isBusy(id: string): boolean {
    return [...this.busy].some(({ seat }) => seat.conversation.id === id);
  }

  /** Without an id, stops every run. Returns whether there was one. */
  stop(id?: string): boolean {
    const stopping = [...this.busy].filter(({ seat }) => id === undefined || seat.conversation.id === id);
    for (const run of stopping) run.halt({ reason: 'stopped' });
    return stopping.length > 0;
  }

  async pause(id: string): Promise<void> {
    const seat = await this.seats.open(id);
    await seat.exclusively(async () => {
      if (!seat.run || seat.desk.waiting().some(({ card }) => isPause(card))) return;
      await seat.desk.raise(seat.conversation.journal, { kind: 'handover', cause: 'paused' });
    });
  }

  /** Picks up the runs that were active when the background or the browser last ended. */
  async resumeAll(): Promise<void> {
    for (const { id, browserSession, workspaces } of await this.store.conversations.running()) {
      const seat = await this.seats.open(id);
      const state = workspaceStateSchema.parse(workspaces[MAIN_AGENT]);
      const findTabs = async (signal: AbortSignal) => this.assignTabs(seat, await offerToResume(seat, signal), []);
      if (browserSession === this.browserSession) this.launch(seat, state);
      else this.launch(seat, { ...state, current: browser.tabs.TAB_ID_NONE, tabs: [] }, findTabs);
    }
  }

  private async start(seat: Seat, entries: Entry[], message: RunRequest): Promise<void> {
    const { tabId, attachedTabs, allowedSites, routine, quietly } = message;
    const { activeProfile, mode, limits: set } = this.store.settings.current;
    // Each row of a batch may take as many steps as a task.
    const limits = { ...set, steps: set.steps * (routine?.batch?.rows ?? 1) };
    const model = routine && !activeProfile ? '' : findProfile(this.store, activeProfile).model;
    const tab = await browser.tabs.get(tabId).catch(() => {
      throw new Failure('That tab is closed. Open a page and send the message again.');
    });
    const sites = allowedSites.map(requireSite);
    const url = routine?.routine.url ?? tab.pendingUrl ?? tab.url ?? '';
    await requireAccess(url);
    const state = await this.assignTabs(seat, tabId, attachedTabs);

    // A run whose ending could not be stored is still open in the journal.
    const unfinished: Entry[] = isRunning(seat.conversation.events)
      ? [{ type: 'run_ended', ending: { reason: 'stopped' } }]
      : [];
    const title = routine ? '' : (tab.title ?? '');
    await seat.conversation.append([
      ...unfinished,
      { type: 'run_started', url, title, model, mode, limits, allowedSites: sites },
      ...(routine ? [{ type: 'routine_started' as const, ...routine }] : []),
      ...entries,
    ]);
    if (!quietly) await this.observer.onStart(seat.conversation.id, tab.windowId ?? browser.windows.WINDOW_ID_NONE);
    this.launch(seat, state);
  }

  /** A message during a run overrules the step that waits for approval. */
  private async interject(seat: Seat, entries: Entry[], { text, attachedTabs }: RunRequest): Promise<void> {
    this.checkFree(seat, attachedTabs);
    await seat.run?.attach(attachedTabs);
    await seat.conversation.append(entries);
    for (const { id, card } of seat.desk.waiting()) {
      if (card.kind === 'approval') await seat.desk.answer(id, { choice: 'deny' });
      if (card.kind === 'question') await seat.desk.answer(id, { choice: 'reply', text });
    }
  }

  /** Gives the conversation its tabs. It keeps those of its earlier runs that no other run has taken. */
  private async assignTabs(seat: Seat, current: number, attached: number[]): Promise<WorkspaceState> {
    const { id } = seat.conversation;
    const head = await this.store.conversations.head(id);
    const earlier = workspaceStateSchema.optional().parse(head.workspaces[MAIN_AGENT]);
    const kept = head.browserSession === this.browserSession ? (earlier?.tabs ?? []) : [];
    const tabs = [...new Set([...kept.filter((tab) => !this.isTaken(tab, seat)), ...attached, current])];
    this.checkFree(seat, tabs);
    const state = workspaceStateSchema.parse({ ...earlier, current, tabs });
    const changes = { browserSession: this.browserSession, workspaces: { [MAIN_AGENT]: state } };
    await this.store.conversations.updateHead(id, (stored) => ({ ...stored, ...changes }));
    return state;
  }

  private checkFree(seat: Seat, tabs: number[]): void {
    if (tabs.some((tab) => this.isTaken(tab, seat))) {
      throw new Failure('Another task is working in that tab. Stop it first, or use another tab.');
    }
  }

  private isTaken(tab: number, asking: Seat): boolean {
    return [...this.busy].some(({ seat }) => seat !== asking && seat.run?.owns(tab));
  }

  private launch(seat: Seat, state: WorkspaceState, findTabs?: Parameters<HostedRun['drive']>[0]): void {
    const { conversation } = seat;
    const run = new HostedRun(seat, state, this.store);
    const changed = () => {
      conversation.setLive({ busy: this.isBusy(conversation.id) });
      this.observer.onChange();
    };
    const unfollow = conversation.follow((update) => {
      if (update.type === 'event' && update.event.type.startsWith('card_')) this.observer.onChange();
    });
    seat.run = run;
    this.busy.add(run);
    changed();
    void run
      .drive(findTabs)
      .then(() => run.release())
      .finally(() => {
        unfollow();
        this.busy.delete(run);
        changed();
      });
  }
}

/** By number alone: a title is a page's text, and the model must get that as a result. */
function noteOfTabs({ tabId, attachedTabs }: RunRequest): Entry[] {
  const others = attachedTabs.filter((tab) => tab !== tabId);
  const text = `The user attached other tabs to this task: ${others.join(', ')}. Switch to one to read it.`;
  return others.length > 0 ? [{ type: 'note', source: 'errand', text }] : [];
}
