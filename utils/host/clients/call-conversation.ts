import browser from 'webextension-polyfill';
import { asMessage, inEnglish, msg, UserFailure } from '../../i18n/messages';
import { clientOf, currentRun, eventsOf, isRunning, lastOf } from '../../journal/runs';
import { ignore } from '../../lib/waiting';
import type { Call, Client, Ending } from '../../protocol/events';
import type { UserText } from '../../protocol/user-text';
import { browserSessionId } from '../../store/session';
import { existing, openBackgroundTab } from '../../tabs/groups';
import { BLANK } from '../../tabs/opening';
import type { Conversation } from '../conversations/conversation';
import { mainWorkspaceOf } from '../conversations/main-workspace';
import type { Host } from '../host';
import { Inbox } from './inbox';

/** A client may stay connected for days. Its pages are left alone, and its limits start afresh, after this long. */
const IDLE_MINUTES = 10;
/** The user, or a rule of theirs, ended the run. */
const REFUSALS: Ending['reason'][] = ['stopped', 'limit', 'guardrail'];

export const CANCELLED: Ending = { reason: 'failed', ...asMessage(msg('clientCancelled')) };

const farewell = (text: UserText): Ending => ({ reason: 'replied', answer: inEnglish(text), localized: text });

export type ClientServices = Pick<Host, 'store' | 'conversations' | 'runs' | 'routines' | 'inboxes'>;

/** The conversation that holds one client's calls. It has a run only while the client is at work. */
export class CallConversation {
  private inbox = new Inbox();
  conversation: Conversation | undefined;
  /** Of the client's own latest run, even if the user has since gone on in the conversation or deleted it. */
  private ending: Ending | undefined;
  private latest: { id: string; since: number; withdrawal: AbortController } | undefined;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly services: ClientServices,
    private readonly client: Client,
    private readonly allowedSites: string[],
  ) {}

  get wasRefused(): boolean {
    return this.ending !== undefined && REFUSALS.includes(this.ending.reason);
  }

  /** Once the user has gone on in the conversation, it is theirs. */
  private get own(): Conversation | undefined {
    return this.isOurs(this.conversation) ? this.conversation : undefined;
  }

  /** Takes up what the client had on an earlier connection, if that is still its own. */
  async adopt(id: string): Promise<void> {
    const conversation = await this.services.conversations.open(id);
    if (this.isOurs(conversation) && !isRunning(conversation.events)) this.take(conversation);
  }

  /** Starts a run, unless one is active. */
  async open(): Promise<Conversation> {
    const { conversations, inboxes, runs, store } = this.services;
    const kept = this.own;
    if (kept && isRunning(kept.events)) return kept;
    this.inbox = inboxes.create();
    this.latest = undefined;
    const id = await runs.send({
      conversation: kept?.id,
      tabId: (await this.tabsOf(kept))[0]?.id ?? (await openClientTab(this.client)),
      text: this.client.name,
      files: [],
      attachedTabs: [],
      allowedSites: this.allowedSites,
      client: this.client,
      driver: {
        entry: { type: 'client_started', inbox: this.inbox.id },
        start: { url: BLANK, title: '', model: '', limits: store.settings.current.limits },
      },
      quietly: [...runs.busy].some(({ hasEnded }) => !hasEnded),
    });
    const conversation = await conversations.open(id);
    this.take(conversation);
    this.restartIdleTimer();
    return conversation;
  }

  async propose(proposed: Omit<Call, 'id'>): Promise<{ conversation: string; call: string; since: number }> {
    const { id: conversation, events } = await this.open();
    if (this.isCallOpen) throw new UserFailure(msg('clientBusy'));
    const since = events.length;
    this.latest = { id: `call_${since}`, since, withdrawal: new AbortController() };
    this.inbox.put({ call: { id: this.latest.id, ...proposed }, cancelled: this.latest.withdrawal.signal });
    this.restartIdleTimer();
    return { conversation, call: this.latest.id, since };
  }

  /** Resolves once the open call has ended, and no card of it waits. */
  async cancel(): Promise<void> {
    const { conversation, latest } = this;
    if (!conversation || !latest || !this.isCallOpen) return;
    if (this.inbox.clear()) {
      this.latest = undefined;
      return;
    }
    latest.withdrawal.abort(new UserFailure(msg('clientCancelled')));
    const { cards, events } = conversation;
    // A script or a model that works under the call hears only of its run's end.
    const hasDelegate = () => lastOf(events.slice(latest.since), 'agent_started');
    await until(conversation, () => {
      if (hasDelegate()) this.halt(CANCELLED);
      for (const { id, call } of cards.waiting()) if (call === latest.id) void cards.expire(id);
      return !this.isCallOpen;
    });
    if (hasDelegate()) await this.end(CANCELLED);
  }

  /** Ends the run, and closes a tab that was never used. */
  async close(): Promise<void> {
    clearTimeout(this.idleTimer);
    await this.end(farewell(msg('clientLeft', this.client.name)));
    const unused = (await this.tabsOf(this.own)).filter(({ url }) => url === BLANK);
    await browser.tabs.remove(unused.flatMap(({ id }) => id ?? [])).catch(ignore);
  }

  async end(ending: Ending): Promise<void> {
    const { conversation } = this;
    if (conversation && this.halt(ending)) await until(conversation, () => !isRunning(conversation.events));
  }

  private take(conversation: Conversation): void {
    this.conversation = conversation;
    this.ending = undefined;
    onceEnded(conversation, (ending) => {
      this.ending = ending;
    });
  }

  private halt(ending: Ending): boolean {
    const run = this.services.runs.active(this.own?.id);
    run?.halt(ending);
    return run !== undefined;
  }

  private get isCallOpen(): boolean {
    const { conversation, latest } = this;
    const since = conversation?.events.slice(latest?.since) ?? [];
    const isAnswered = eventsOf(since, 'call_result').some(({ call }) => call === latest?.id);
    return latest !== undefined && !isAnswered && !lastOf(since, 'run_ended') && isRunning(conversation?.events ?? []);
  }

  private isOurs(conversation: Conversation | undefined): boolean {
    const run = currentRun(conversation?.events ?? []);
    const { name, isLaunched } = clientOf(run) ?? {};
    return name === this.client.name && isLaunched === this.client.isLaunched && !!lastOf(run, 'client_started');
  }

  private restartIdleTimer(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      if (this.isCallOpen || this.conversation?.cards.waiting().length) this.restartIdleTimer();
      else this.halt(farewell(msg('clientIdle', this.client.name, IDLE_MINUTES)));
    }, IDLE_MINUTES * 60_000);
  }

  /** The conversation's tabs that are still open, the current one first. */
  private async tabsOf(conversation: Conversation | undefined): Promise<browser.Tabs.Tab[]> {
    const head = conversation && (await this.services.store.conversations.head(conversation.id));
    if (!head || head.browserSession !== (await browserSessionId())) return [];
    const state = mainWorkspaceOf(head);
    return state ? existing([...new Set([state.current, ...state.tabs])]) : [];
  }
}

/** Opens a tab in a new group. In the user's own browser it stays behind theirs. */
export async function openClientTab({ isLaunched }: Client): Promise<number> {
  const tab = await openBackgroundTab([]);
  if (isLaunched) await browser.tabs.update(tab, { active: true });
  return tab;
}

/** Tells how the latest run ended: now, or as it does. */
export function onceEnded(conversation: Conversation, tell: (ending: Ending) => void): void {
  void until(conversation, () => {
    const ended = lastOf(currentRun(conversation.events), 'run_ended');
    if (ended) tell(ended.ending);
    return ended !== undefined;
  });
}

/** Resolves once `check` holds. It is tried now, and after each update. */
function until(conversation: Conversation, check: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const look = () => {
      if (!check()) return;
      unfollow();
      resolve();
    };
    const unfollow = conversation.follow(look);
    look();
  });
}
