import browser from 'webextension-polyfill';
import { asMessage, msg, UserFailure } from '../../i18n/messages';
import { withUniqueNames } from '../../journal/attachments';
import { isPause, wordsIn } from '../../journal/cards';
import { CountedApprovals } from '../../journal/counted-approvals';
import { currentRun, isRunning, lastOf } from '../../journal/runs';
import type { BlobRef } from '../../protocol/blobs';
import type { Answer } from '../../protocol/cards';
import { type EventOf, type JournalEntry, MAIN_AGENT } from '../../protocol/events';
import { objectionToTask } from '../../safety/rules';
import { placeholderOf } from '../../safety/secrets/mask';
import { requireSite } from '../../safety/sites/sites';
import { isMarkedEnded } from '../../store/ended-runs';
import type { Head } from '../../store/heads';
import { requireAccess } from '../../tabs/access';
import { type WorkspaceState, workspaceStateSchema } from '../../tabs/workspace-state';
import type { Conversation } from '../conversations/conversation';
import { mainWorkspaceOf } from '../conversations/main-workspace';
import { findProfile } from '../profiles';
import { type FindTabs, HostedRun } from './hosted-run';
import { offerToResume } from './restart';
import type { RunServices } from './services';

export interface RunRequest {
  conversation?: string;
  tabId: number;
  text: string;
  files: BlobRef[];
  attachedTabs: number[];
  allowedSites: string[];
  /** For a run that the model does not drive: the entry that names its driver, and where its start differs. */
  driver?: { entry: JournalEntry; start: Pick<EventOf<'run_started'>, 'url' | 'title' | 'model' | 'limits'> };
  /** Leaves the window's panel on what it shows, until a card needs the user. */
  quietly?: boolean;
  client?: EventOf<'run_started'>['client'];
}

export interface RunObserver {
  /** The user started a run of this conversation in this window. */
  onStart(conversation: string, windowId: number): Promise<void>;
  /** A run began, ended or was released, or its waiting cards changed. */
  onChange(): void;
  /** A run ended that was not started `quietly`. */
  onEnd(run: HostedRun): void;
}

type Launch = Pick<RunRequest, 'quietly'> & { findTabs?: FindTabs };

/** Starts, steers and resumes runs. */
export class Runs {
  /** Runs that are active, or that could still hold a write. */
  readonly busy = new Set<HostedRun>();

  constructor(
    private readonly services: RunServices,
    private readonly browserSession: string,
    private readonly observer: RunObserver,
  ) {}

  /** Returns the conversation's id. */
  async send(request: RunRequest): Promise<string> {
    const { conversations, store } = this.services;
    const { text, files } = request;
    const conversation = await conversations.open(request.conversation ?? crypto.randomUUID());
    const objection = objectionToTask(text, store.settings.current.guardrails);
    if (objection) throw new UserFailure(objection);
    const tab = await browser.tabs.get(request.tabId).catch(() => undefined);
    await this.active(conversation.id)?.windDown();

    await conversations.exclusively(() => {
      if (request.conversation && conversation.events.length === 0) throw new UserFailure(msg('noConversation'));
      const passwords = conversation.passwords.noteIn(text, tab?.url ?? '');
      const message: JournalEntry = { type: 'user_message', text, files: withUniqueNames(files, conversation.events) };
      const entries = [message, ...noteOfTabs(request), ...noteOfPasswords(passwords)];
      const run = this.active(conversation.id);
      return run ? interject(run, entries, request) : this.start(conversation, entries, request);
    });
    return conversation.id;
  }

  async answer(id: string, card: string, answer: Answer): Promise<void> {
    const { cards, passwords, events } = await this.services.conversations.open(id);
    const said = wordsIn(answer);
    if (said) passwords.noteIn(said, lastOf(events, 'run_started')?.url ?? '');
    const { kind } = await cards.answer(card, answer);
    if (kind === 'handover' && answer.choice === 'deny') this.stop(id);
  }

  async revoke(id: string, card: string): Promise<void> {
    const conversation = await this.services.conversations.open(id);
    if (!CountedApprovals.of(conversation.events).get(card)) throw new UserFailure(msg('approvalGone'));
    await conversation.append([{ type: 'approval_revoked', card }]);
  }

  /** The conversation's run that has not ended yet. */
  active(id: string | undefined): HostedRun | undefined {
    return [...this.busy].find((run) => run.conversation.id === id && !run.hasEnded);
  }

  isBusy(id: string): boolean {
    return [...this.busy].some(({ conversation }) => conversation.id === id);
  }

  /** Without an id, stops every run. Returns whether there was one. */
  stop(id?: string): boolean {
    const stopping = [...this.busy].filter(({ conversation }) => id === undefined || conversation.id === id);
    for (const run of stopping) run.halt({ reason: 'stopped' });
    return stopping.length > 0;
  }

  pause(id: string): Promise<void> {
    return this.services.conversations.exclusively(async () => {
      const conversation = this.active(id)?.conversation;
      if (!conversation || conversation.cards.waiting().some(({ card }) => isPause(card))) return;
      await conversation.cards.raise(conversation.journal, { kind: 'handover', cause: 'paused' });
    });
  }

  /** Picks up the runs that were active when the background or the browser last ended. One that cannot harms no other. */
  async resumeAll(): Promise<void> {
    for (const head of await this.services.store.conversations.running()) {
      await this.resume(head).catch((error) => console.error(`Conversation ${head.id} could not be resumed.`, error));
    }
  }

  private async resume(head: Head): Promise<void> {
    const { id, browserSession } = head;
    const conversation = await this.services.conversations.open(id);
    if (await isMarkedEnded(id, conversation.events)) return;
    const run = currentRun(conversation.events);
    const state = mainWorkspaceOf(head);
    // What an unreadable event recorded may be an action, which must not happen twice.
    if (!state || !isRunning(run) || lastOf(run, 'unreadable')) {
      return conversation.endRun({ reason: 'failed', ...asMessage(msg('cannotResume')) });
    }
    if (browserSession === this.browserSession) {
      this.services.tabOwners.claim(id, state.tabs);
      return this.launch(conversation, state);
    }
    const findTabs = async (signal: AbortSignal) =>
      this.assignTabs(id, await offerToResume(conversation, signal, state.container), []);
    this.launch(conversation, { ...state, current: browser.tabs.TAB_ID_NONE, tabs: [] }, { findTabs });
  }

  private async start(conversation: Conversation, entries: JournalEntry[], request: RunRequest): Promise<void> {
    const { store, tabOwners } = this.services;
    const { tabId, attachedTabs, driver, quietly } = request;
    const { activeProfile, mode, limits } = store.settings.current;
    const tab = await browser.tabs.get(tabId).catch(() => {
      throw new UserFailure(msg('tabClosed'));
    });
    const page = { url: tab.pendingUrl ?? tab.url ?? '', title: tab.title ?? '' };
    const start = driver?.start ?? { ...page, model: findProfile(store, activeProfile).model, limits };
    const allowedSites = request.allowedSites.map(requireSite);
    await requireAccess(start.url);
    try {
      const state = await this.assignTabs(conversation.id, tabId, attachedTabs);
      const opening: JournalEntry[] = [
        { type: 'run_started', ...start, mode, allowedSites, client: request.client },
        ...(driver ? [driver.entry] : []),
      ];
      await conversation.append([...opening, ...entries]);
      if (!quietly) await this.observer.onStart(conversation.id, tab.windowId ?? browser.windows.WINDOW_ID_NONE);
      this.launch(conversation, state, { quietly });
    } catch (error) {
      tabOwners.release(conversation.id);
      throw error;
    }
  }

  /** Gives the conversation its tabs. It keeps those of its earlier runs that no other run has taken. */
  private async assignTabs(id: string, current: number, attached: number[]): Promise<WorkspaceState> {
    const { store, tabOwners } = this.services;
    const head = await store.conversations.head(id);
    const earlier = mainWorkspaceOf(head);
    const kept = head.browserSession === this.browserSession ? (earlier?.tabs ?? []) : [];
    const tabs = [...new Set([...kept.filter((tab) => tabOwners.isFree(tab, id)), ...attached, current])];
    tabOwners.claim(id, tabs);
    const state = workspaceStateSchema.parse({ ...earlier, current, tabs });
    const changes = { browserSession: this.browserSession, workspaces: { [MAIN_AGENT]: state } };
    await store.conversations.updateHead(id, (stored) => ({ ...stored, ...changes }));
    return state;
  }

  private launch(conversation: Conversation, state: WorkspaceState, { findTabs, quietly }: Launch = {}): void {
    const run = new HostedRun(conversation, state, this.services);
    const changed = () => {
      conversation.setLive({ busy: this.isBusy(conversation.id) });
      this.observer.onChange();
    };
    const unfollow = conversation.follow((update) => {
      if (update.type === 'event' && update.event.type.startsWith('card_')) this.observer.onChange();
    });
    this.busy.add(run);
    changed();
    void run
      .drive(findTabs)
      .then(() => {
        this.observer.onChange();
        if (!quietly) this.observer.onEnd(run);
        return run.release();
      })
      .finally(() => {
        unfollow();
        this.busy.delete(run);
        changed();
      });
  }
}

/** A message during a run overrules the step that waits for approval. */
async function interject(run: HostedRun, entries: JournalEntry[], { text, attachedTabs }: RunRequest): Promise<void> {
  const { cards } = run.conversation;
  await run.attach(attachedTabs);
  await run.conversation.append(entries);
  for (const { id, card } of cards.waiting()) {
    if (card.kind === 'approval') await cards.answer(id, { choice: 'deny' });
    if (card.kind === 'question') await cards.answer(id, { choice: 'reply', text });
  }
}

function noteOfPasswords(names: string[]): JournalEntry[] {
  const text = `The user gave a password, which is hidden from you. To type it, fill in ${names.map(placeholderOf).join(' or ')} as it stands.`;
  return names.length > 0 ? [{ type: 'note', source: 'errand', text }] : [];
}

/** By number alone: a title is a page's text, and the model must get that as a result. */
function noteOfTabs({ tabId, attachedTabs }: RunRequest): JournalEntry[] {
  const others = attachedTabs.filter((tab) => tab !== tabId);
  const text = `The user attached other tabs to this task: ${others.join(', ')}. Switch to one to read it.`;
  return others.length > 0 ? [{ type: 'note', source: 'errand', text }] : [];
}
