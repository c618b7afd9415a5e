import browser, { type Runtime } from 'webextension-polyfill';
import { msg, render, UserFailure } from '../../i18n/messages';
import { shownAddress } from '../../i18n/quote';
import { isWebUrl } from '../../lib/addresses';
import { serialQueue } from '../../lib/serial-queue';
import { ignore, listen } from '../../lib/waiting';
import { z } from '../../lib/zod';
import {
  fromRecorderSchema,
  type LogEntry,
  logEntrySchema,
  RECORDING_KEY,
  type RecordingView,
  type RoutineDraft,
} from '../../protocol/teaching';
import type { UserText } from '../../protocol/user-text';
import { assemble } from '../../routines/assemble';
import { freeRoutineName, nameFrom } from '../../routines/names';
import { merge } from '../../routines/teaching/acts';
import { deedsOf } from '../../routines/teaching/deeds';
import { blockOn } from '../../safety/judge';
import type { Store } from '../../store';
import { TOP_FRAME } from '../../tabs/page-calls';
import { inject, injectEverywhere, order, type WebTab } from './recorders';
import { withoutSecrets } from './secrets';

/** Leaves room for the steps that are added on the way to a routine's 1,000. */
const MOST_ENTRIES = 900;

const stateSchema = z.object({
  tabs: z.array(z.int()),
  title: z.string(),
  log: z.array(logEntrySchema),
  /** The highest id that a tab had when the recording began. */
  newestTab: z.int(),
});
type State = z.infer<typeof stateSchema>;

const localize = (text: UserText) => render(text, browser.i18n.getMessage);

/** The one recording of what the user does by hand. It is kept in `storage.session`, and so outlasts the background. */
export class Recording {
  private state: State | undefined;
  private listening: AbortController | undefined;
  private readonly inTurn = serialQueue();

  constructor(
    private readonly store: Store,
    private readonly onChange: () => void,
  ) {}

  get isOn(): boolean {
    return this.state !== undefined && this.state.tabs.length > 0;
  }

  get view(): RecordingView | undefined {
    if (!this.state) return undefined;
    const { tabs, log } = this.state;
    return { tabs, steps: deedsOf(log, localize).deeds.map(({ step }) => step), isFull: log.length >= MOST_ENTRIES };
  }

  /** Goes on after the background has ended, with the pages and tabs that came meanwhile. */
  async resume(): Promise<void> {
    const state = stateSchema.safeParse((await browser.storage.session.get(RECORDING_KEY))[RECORDING_KEY]).data;
    if (!state) return;
    this.state = state;
    this.listen();
    const isRecorded = (id: number | undefined) => id !== undefined && state.tabs.includes(id);
    state.tabs = (await browser.tabs.query({})).flatMap(({ id = 0, openerTabId }) =>
      isRecorded(id) || (id > state.newestTab && isRecorded(openerTabId)) ? id : [],
    );
    for (const tab of state.tabs) void this.cover(tab);
    await this.save();
  }

  /** Begins in this tab, or takes it in. */
  async include({ id, url, title }: WebTab): Promise<void> {
    if (this.state?.tabs.includes(id)) return;
    if (!(await inject(id, TOP_FRAME).then(() => true, ignore))) throw new UserFailure(msg('teachNoPage'));
    const newestTab = Math.max(...(await browser.tabs.query({})).map((tab) => tab.id ?? 0));
    this.state ??= { tabs: [], title, log: [], newestTab };
    if (this.state.log.length > 0) this.state.log.push({ tab: id, kind: 'joined', url });
    this.state.tabs.push(id);
    this.listen();
    await this.save();
    await this.cover(id);
  }

  /** Takes a recorder's message. Returns whether that recorder is to go on. */
  async hear(message: unknown, sender: Runtime.MessageSender): Promise<boolean> {
    const tab = sender.tab?.id;
    if (tab === undefined || !this.state?.tabs.includes(tab)) return false;
    const { recorder } = fromRecorderSchema.parse(message);
    if (recorder === 'renew') void this.cover(tab);
    else await this.note(withoutSecrets({ ...recorder, tab }, sender.url ?? '', this.store.secrets.current));
    return true;
  }

  async note(entry: LogEntry): Promise<void> {
    const { log, tabs } = this.state ?? {};
    if (!log || !tabs?.includes(entry.tab) || log.length >= MOST_ENTRIES) return;
    const last = log.at(-1);
    // Each key reports its field again.
    const merged = last?.kind === entry.kind && (entry.kind === 'edit' || entry.kind === 'type') && merge(last, entry);
    if (merged) log.pop();
    log.push(merged || entry);
    await this.save();
  }

  async stop(): Promise<RoutineDraft | undefined> {
    const { state } = this;
    if (!state) return undefined;
    await Promise.all(state.tabs.flatMap((tab) => [order(tab, { order: 'stopRecording' }), showBadge(tab, false)]));
    this.listening?.abort();
    [this.state, this.listening] = [undefined, undefined];
    await this.save();
    const { start, deeds, gaps } = deedsOf(state.log, localize);
    if (!start || deeds.length === 0) return undefined;
    const taken = this.store.routines.current.map(({ routine }) => routine.name);
    const routine = assemble(deeds, { name: freeRoutineName(nameFrom(state.title), taken), start });
    const notes = gaps.map((url) => msg('recordingGap', shownAddress(url)));
    return { routine, notes: state.log.length >= MOST_ENTRIES ? [...notes, msg('recordingFull')] : notes };
  }

  private listen(): void {
    if (this.listening) return;
    this.listening = new AbortController();
    const { signal } = this.listening;
    const { onBeforeNavigate, onCommitted, onDOMContentLoaded, onCreatedNavigationTarget } = browser.webNavigation;
    const isRecorded = (tab: number) => this.state?.tabs.includes(tab);
    listen(signal, onBeforeNavigate, ({ tabId: tab, frameId, url }) => {
      if (frameId !== TOP_FRAME || !isWebUrl(url)) return;
      void this.note(withoutSecrets({ tab, kind: 'asked', url }, url, []));
    });
    // Firefox may refuse a script while a frame is still changing its process, so each has two chances.
    for (const event of [onCommitted, onDOMContentLoaded]) {
      listen(signal, event, ({ tabId, frameId, url }: { tabId: number; frameId: number; url: string }) => {
        if (!isRecorded(tabId) || blockOn(url, this.store.settings.current)) return;
        inject(tabId, frameId).then(() => this.start(tabId, frameId), ignore);
      });
    }
    listen(signal, onCreatedNavigationTarget, ({ sourceTabId, tabId }) => {
      if (!isRecorded(sourceTabId) || isRecorded(tabId)) return;
      this.state?.tabs.push(tabId);
      void this.save();
    });
    listen(signal, browser.tabs.onRemoved, (closed) => {
      if (!this.state || !isRecorded(closed)) return;
      this.state.tabs = this.state.tabs.filter((tab) => tab !== closed);
      void this.save();
    });
  }

  private async cover(tab: number): Promise<void> {
    const frames = await injectEverywhere(tab, this.store.settings.current);
    await Promise.all(frames.map((frameId) => this.start(tab, frameId)));
  }

  private async start(tab: number, frameId: number): Promise<void> {
    if (!this.state?.tabs.includes(tab)) return;
    const banner = browser.i18n.getMessage('recordingBanner');
    await Promise.all([order(tab, { order: 'record', banner }, frameId), showBadge(tab, true)]);
  }

  private save(): Promise<void> {
    this.onChange();
    const { session } = browser.storage;
    return this.inTurn(() =>
      this.state ? session.set({ [RECORDING_KEY]: this.state }) : session.remove(RECORDING_KEY),
    );
  }
}

/** A page can take its banner away, but not this. With null, the tab shows what every other does. */
function showBadge(tabId: number, isOn: boolean): Promise<void> {
  return browser.action.setBadgeText({ tabId, text: isOn ? 'REC' : null }).catch(ignore);
}
