import browser from 'webextension-polyfill';

const NOTIFICATION = 'waiting';
const BADGE_COLOUR = '#b45309';

/** Tells a user who is looking elsewhere that cards are waiting. */
export class Alerts {
  private shown: number | undefined;

  async show(waiting: number): Promise<void> {
    const before = this.shown;
    if (waiting === before) return;
    this.shown = waiting;
    // A system without a notification service must not disturb the run.
    await Promise.allSettled([
      browser.action.setBadgeBackgroundColor({ color: BADGE_COLOUR }),
      browser.action.setBadgeText({ text: waiting > 0 ? String(waiting) : '' }),
      waiting > (before ?? 0) && notify(),
      waiting === 0 && browser.notifications.clear(NOTIFICATION),
    ]);
  }
}

function notify(): Promise<string> {
  return browser.notifications.create(NOTIFICATION, {
    type: 'basic',
    iconUrl: browser.runtime.getURL('/icon/128.png'),
    title: browser.i18n.getMessage('notifyWaiting'),
    message: browser.i18n.getMessage('notifyWaitingHint'),
  });
}
