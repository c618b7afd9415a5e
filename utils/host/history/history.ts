import browser from 'webextension-polyfill';
import { msg, UserFailure } from '../../i18n/messages';
import type { Listing } from '../../protocol/history';
import type { Store } from '../../store';
import { type Head, matches } from '../../store/heads';
import type { OpenConversations } from '../conversations/open-conversations';
import type { Panels } from '../panels';
import type { Runs } from '../runs/runs';

export const TIDYING_ALARM = 'tidying';
const TIDYING_TIMES = { delayInMinutes: 1, periodInMinutes: 6 * 60 };
const DAY_MS = 24 * 60 * 60_000;

export const isExpired = (usedAt: number, keepDays: number): boolean =>
  keepDays > 0 && usedAt < Date.now() - keepDays * DAY_MS;

/** Lists, renames and deletes conversations. */
export class History {
  constructor(
    private readonly store: Store,
    private readonly conversations: OpenConversations,
    private readonly runs: Runs,
    private readonly panels: Panels,
  ) {}

  async list(query: string, count?: number): Promise<{ listings: Listing[]; total: number }> {
    const heads = await this.store.conversations.heads();
    const found = query ? heads.filter((head) => matches(head, query)) : heads;
    const listings = found
      .slice(0, count)
      .map(({ id, state, title, url, updatedAt }) => ({ id, state, title, url, updatedAt }));
    return { listings, total: found.length };
  }

  rename(id: string, title: string): Promise<void> {
    return this.store.conversations.updateHead(id, (head) => {
      if (!head.title) throw new UserFailure(msg('noConversation'));
      return { ...head, title };
    });
  }

  async delete(id: string): Promise<void> {
    const spared = await this.deleteIdle((head) => head.id === id);
    if (spared > 0) throw new UserFailure(msg('stillRunning'));
  }

  async clear(): Promise<void> {
    await this.deleteIdle(() => true);
  }

  /** Deletes what is older than the user wants to keep, and the files of messages that were refused. */
  async tidy(): Promise<void> {
    const { settings, conversations, blobs } = this.store;
    const { keepDays } = settings.current;
    if (keepDays > 0) await this.deleteIdle(({ updatedAt }) => isExpired(updatedAt, keepDays));
    const used = new Set((await conversations.heads()).flatMap(({ files }) => files));
    // A new file may be on its way into a journal.
    await blobs.sweep(used, Date.now() - DAY_MS);
  }

  /** Browsers may forget alarms when they restart. */
  async scheduleTidying(): Promise<void> {
    if (!(await browser.alarms.get(TIDYING_ALARM))) await browser.alarms.create(TIDYING_ALARM, TIDYING_TIMES);
  }

  /** Returns how many of the chosen were spared because they are busy. */
  private deleteIdle(isChosen: (head: Head) => boolean): Promise<number> {
    return this.conversations.exclusively(async () => {
      const chosen = (await this.store.conversations.heads()).filter(isChosen);
      const idle = chosen.filter(({ id }) => !this.runs.isBusy(id));
      await this.store.conversations.delete(idle);
      const ids = idle.map(({ id }) => id);
      this.conversations.forget(ids);
      await this.panels.turnAwayFrom(ids);
      return chosen.length - idle.length;
    });
  }
}
