import browser from 'webextension-polyfill';
import { render } from '../i18n/messages';
import { isPause } from '../journal/cards';
import { lastOf } from '../journal/runs';
import { taskOf } from '../journal/task';
import { ignore } from '../lib/waiting';
import type { Ending, EventOf } from '../protocol/events';
import type { Conversation } from './conversations/conversation';
import type { Panels } from './panels';

const WAITING = 'waiting';
const BADGE_COLOUR = '#b45309';

/** A click must open the panel before anything can be looked up, so the id says where. */
const idOfShortfall = (windowId: number, conversation: string) => `shortfall:${windowId}:${conversation}`;

export function shortfallNamedBy(notification: string): { windowId: number; conversation: string } | undefined {
  const [, windowId, conversation] = /^shortfall:(\d+):(.+)$/.exec(notification) ?? [];
  return conversation ? { windowId: Number(windowId), conversation } : undefined;
}

/** Tells a user who has no panel in front of them that a card waits, or that a run fell short. */
export class Alerts {
  private waiting: string[] | undefined;

  constructor(private readonly panels: Pick<Panels, 'inSight'>) {}

  async show(cards: EventOf<'card_raised'>[]): Promise<void> {
    const before = this.waiting;
    const waiting = [...new Set(cards.map(({ id }) => id))];
    if (waiting.join() === before?.join()) return;
    this.waiting = waiting;
    // The user knows of a pause, having asked for it.
    const news = cards.find(({ id, card }) => !before?.includes(id) && !isPause(card));
    // A system without a notification service must not disturb the run.
    await Promise.allSettled([
      browser.action.setBadgeBackgroundColor({ color: BADGE_COLOUR }),
      browser.action.setBadgeText({ text: waiting.length > 0 ? String(waiting.length) : '' }),
      news && this.tellOfCard(news.id),
      waiting.length === 0 && browser.notifications.clear(WAITING),
    ]);
  }

  async tellOfEnding({ id, events }: Conversation, windowId: number): Promise<void> {
    const ending = lastOf(events, 'run_ended')?.ending;
    if (!ending || !isShortfall(ending) || (await this.panels.inSight()).includes(id)) return;
    const reason = 'message' in ending ? render(ending.localized ?? ending.message, browser.i18n.getMessage) : '';
    const message = `${taskOf(events)}\n${reason}`.trim();
    await showNotification(idOfShortfall(windowId, id), browser.i18n.getMessage('notifyShortfall'), message);
  }

  /** Any panel lists every run that waits. */
  private async tellOfCard(id: string): Promise<void> {
    const isSeen = (await this.panels.inSight()).length > 0;
    if (isSeen || !this.waiting?.includes(id)) return;
    await showNotification(
      WAITING,
      browser.i18n.getMessage('notifyWaiting'),
      browser.i18n.getMessage('notifyWaitingHint'),
    );
  }
}

/** A run ends at a limit, or is stopped, only by the user's own word. */
function isShortfall(ending: Ending): boolean {
  return ending.reason === 'finished' ? ending.outcome !== 'done' : ['failed', 'guardrail'].includes(ending.reason);
}

/** A system without a notification service shows none. */
export async function showNotification(id: string, title: string, message: string): Promise<void> {
  const iconUrl = browser.runtime.getURL('/icon/128.png');
  await browser.notifications.create(id, { type: 'basic', iconUrl, title, message }).catch(ignore);
}
