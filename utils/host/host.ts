import browser from 'webextension-polyfill';
import { openStore, type Store } from '../store';
import { browserSessionId, conversationOfWindow } from '../store/session';
import { TabOwners } from '../tabs/tab-owners';
import { clearLeftovers } from '../tabs/workspace';
import { Alerts } from './alerts';
import { OpenConversations } from './conversations/open-conversations';
import { mainDriver } from './drivers';
import { History } from './history/history';
import { KeepAlive } from './keep-alive';
import { Panels } from './panels';
import { Routines } from './routines/routines';
import { RoutineTriggers } from './routines/triggers';
import type { HostedRun } from './runs/hosted-run';
import { type RunRequest, Runs } from './runs/runs';

/** The background's parts, put together. */
export class Host {
  readonly conversations: OpenConversations;
  readonly runs: Runs;
  readonly panels: Panels;
  readonly routines: Routines;
  readonly triggers: RoutineTriggers;
  readonly history: History;

  private readonly keepAlive = new KeepAlive();
  private readonly alerts: Alerts;

  private constructor(
    readonly store: Store,
    browserSession: string,
  ) {
    this.conversations = new OpenConversations(store);
    this.panels = new Panels(this.conversations, store.conversations);
    this.alerts = new Alerts(this.panels);
    this.runs = new Runs(
      { store, conversations: this.conversations, tabOwners: new TabOwners(), createDriver: mainDriver },
      browserSession,
      {
        onStart: (conversation, windowId) => this.panels.show(windowId, conversation),
        onChange: () => this.reflectRuns(),
        onEnd: async (run) => this.alerts.tellOfEnding(run.conversation, await windowOf(run)),
      },
    );
    this.routines = new Routines(store, this.runs);
    this.triggers = new RoutineTriggers(store, this.routines, this.runs);
    this.history = new History(store, this.conversations, this.runs, this.panels);
  }

  static async start(): Promise<Host> {
    const [store, browserSession] = await Promise.all([openStore(), browserSessionId(), clearLeftovers()]);
    const host = new Host(store, browserSession);
    await host.runs.resumeAll();
    host.reflectRuns();
    void host.triggers.runDue();
    void host.history.scheduleTidying();
    return host;
  }

  /** Starts the routine that a message names, or else gives the message to a run. Returns the conversation's id. */
  async send(message: RunRequest): Promise<string> {
    return this.routines.startByName(message.text, message.files) ?? this.runs.send(message);
  }

  /** Stops the run that the focused window shows, or every run if it shows none. */
  async stopFromKeyboard(): Promise<void> {
    const { id = browser.windows.WINDOW_ID_NONE } = await browser.windows.getLastFocused();
    const shown = await conversationOfWindow(id);
    if (!shown || !this.runs.stop(shown)) this.runs.stop();
  }

  async focusWaitingRun(): Promise<void> {
    const [run] = this.waitingRuns();
    if (!run) return;
    const windowId = await windowOf(run);
    await this.panels.show(windowId, run.conversation.id);
    await browser.windows.update(windowId, { focused: true });
    await browser.action.openPopup();
  }

  /** A card must be within reach: a window that shows no busy conversation turns to one that waits. */
  async revealWaitingRuns(): Promise<void> {
    for (const run of this.waitingRuns()) {
      const windowId = await windowOf(run);
      const shown = await conversationOfWindow(windowId);
      if (shown && this.runs.isBusy(shown)) continue;
      await this.panels.suggest(windowId, run.conversation.id);
    }
  }

  private reflectRuns(): void {
    this.keepAlive.set(this.runs.busy.size > 0);
    const cards = this.waitingRuns().flatMap(({ conversation }) => conversation.cards.waiting());
    void this.alerts.show(cards);
    this.panels.listRuns([...this.runs.busy].map(({ conversation }) => conversation));
    // At start-up there may be no window yet; the first panel to open tries again.
    this.revealWaitingRuns().catch(() => undefined);
  }

  private waitingRuns(): HostedRun[] {
    return [...this.runs.busy].filter(({ conversation }) => conversation.cards.waiting().length > 0);
  }
}

/** The window of a run's tab, or the focused one if that tab is gone. */
async function windowOf({ state }: HostedRun): Promise<number> {
  const tabs = await browser.tabs.query({});
  const windowId = tabs.find(({ id }) => id === state.current)?.windowId ?? (await browser.windows.getLastFocused()).id;
  return windowId ?? browser.windows.WINDOW_ID_NONE;
}
