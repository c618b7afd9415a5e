import browser from 'webextension-polyfill';
import { clientOf } from '../journal/runs';
import { openStore, type Store } from '../store';
import { browserSessionId, conversationOfWindow } from '../store/session';
import { clearLeftovers } from '../tabs/early-probe';
import { TabOwners } from '../tabs/tab-owners';
import { Alerts } from './alerts';
import { Clients } from './clients/clients';
import { Inboxes } from './clients/inbox';
import { OpenConversations } from './conversations/open-conversations';
import { mainDriver } from './drivers';
import { History } from './history/history';
import { KeepAlive } from './keep-alive';
import { Panels } from './panels';
import { Batches } from './routines/batches';
import { RecentRuns } from './routines/recent-runs';
import { Routines } from './routines/routines';
import { RoutineTriggers } from './routines/triggers';
import type { HostedRun } from './runs/hosted-run';
import { type RunRequest, Runs } from './runs/runs';
import { Picker } from './teaching/picker';
import { Recording } from './teaching/recording';

/** The background's parts, put together. */
export class Host {
  readonly conversations: OpenConversations;
  readonly runs: Runs;
  readonly panels: Panels;
  readonly routines: Routines;
  readonly triggers: RoutineTriggers;
  readonly batches: Batches;
  readonly history: History;
  readonly recording: Recording;
  readonly picker = new Picker(() => this.stayAwakeIfNeeded());
  readonly inboxes = new Inboxes();
  readonly clients = new Clients(this);

  private readonly recentRuns: RecentRuns;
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
      { store, conversations: this.conversations, tabOwners: new TabOwners(), createDriver: mainDriver(this.inboxes) },
      browserSession,
      {
        onStart: (conversation, windowId) => this.panels.show(windowId, conversation),
        onChange: () => this.reflectRuns(),
        onEnd: async (run) => this.alerts.tellOfEnding(run.conversation, await windowOf(run)),
      },
    );
    this.routines = new Routines(store, this.runs);
    this.batches = new Batches(store, this.conversations, this.routines, this.runs);
    this.history = new History(store, this.conversations, this.runs, this.panels);
    this.recentRuns = new RecentRuns(store, this.routines, this.runs, this.history, browserSession);
    this.triggers = new RoutineTriggers(store, this.routines, this.runs, this.recentRuns);
    this.recording = new Recording(store, () => this.stayAwakeIfNeeded());
  }

  static async start(): Promise<Host> {
    const [store, browserSession] = await Promise.all([openStore(), browserSessionId(), clearLeftovers()]);
    const host = new Host(store, browserSession);
    await host.clients.endOrphans();
    await Promise.all([host.runs.resumeAll(), host.recording.resume()]);
    host.reflectRuns();
    void host.triggers.runDue();
    void host.clients.link.update();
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
    await this.panels.suggest(windowId, run.conversation.id);
    await browser.windows.update(windowId, { focused: true });
    await browser.action.openPopup();
  }

  /** A card must be within reach: a window that shows no busy conversation turns to one that waits. */
  async revealWaitingRuns(): Promise<void> {
    for (const run of this.waitingRuns()) {
      const windowId = await windowOf(run);
      const shown = await conversationOfWindow(windowId);
      if ([...this.runs.busy].some((each) => each.conversation.id === shown && holdsPanel(each))) continue;
      await this.panels.suggest(windowId, run.conversation.id);
    }
  }

  private stayAwakeIfNeeded(): void {
    this.keepAlive.set(this.runs.busy.size > 0 || this.recording.isOn || this.picker.isOn);
  }

  private reflectRuns(): void {
    this.stayAwakeIfNeeded();
    this.batches.review();
    void this.recentRuns.review();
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

/** A client's run may idle for minutes, and must not hide another's card meanwhile. */
const holdsPanel = ({ conversation: { events, cards } }: HostedRun) => !clientOf(events) || cards.waiting().length > 0;

/** The window of a run's tab, or the focused one if that tab is gone. */
async function windowOf({ state }: HostedRun): Promise<number> {
  const tabs = await browser.tabs.query({});
  const windowId = tabs.find(({ id }) => id === state.current)?.windowId ?? (await browser.windows.getLastFocused()).id;
  return windowId ?? browser.windows.WINDOW_ID_NONE;
}
