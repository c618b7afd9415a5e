import browser, { type Runtime } from 'webextension-polyfill';
import { msg } from '../i18n/messages';
import { messageOf } from '../lib/failure';
import { openPanel } from '../lib/side-panel';
import { isRecord } from '../lib/text';
import { z } from '../lib/zod';
import { UPDATES_PORT } from '../protocol/updates';
import { CLIENTS_ALARM } from './clients/native-link';
import { listenToAddressBar, listenToInstall, listenToMenu, listenToShortfalls } from './commands/browser-ui';
import { handleCommand } from './commands/handle-command';
import { TIDYING_ALARM } from './history/history';
import { Host } from './host';
import { openFocusedPanel } from './panel-focus';
import { followNotice } from './routines/notices';

/** Call it synchronously at start-up: only listeners added then can wake the background. */
export function startBackground(): void {
  const starting = Host.start();

  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) => {
    if (!isRecord(message)) return undefined;
    if ('recorder' in message) return starting.then((host) => host.recording.hear(message, sender));
    if ('panelIn' in message && isOurPage(sender)) return openFocusedPanel(z.int().parse(message.panelIn));
    if (!('command' in message)) return undefined;
    if (!isOurPage(sender)) return Promise.resolve({ error: msg('notOurPage') });
    return starting.then(
      (host) => handleCommand(host, message),
      (error) => ({ error: msg('noStore', messageOf(error)) }),
    );
  });

  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== UPDATES_PORT) return;
    if (!isOurPage(port.sender)) return port.disconnect();
    port.onMessage.addListener(async (watch: unknown) => {
      const host = await starting;
      await host.revealWaitingRuns();
      await host.panels.watch(port, watch);
    });
  });

  browser.commands.onCommand.addListener((command, tab) => {
    if (command === 'stop') void starting.then((host) => host.stopFromKeyboard());
    const slot = /^routine-(\d)$/.exec(command)?.[1];
    if (slot) void starting.then((host) => host.triggers.runSlot(Number(slot)));
    // Firefox has a command of its own for this.
    if (command === 'open-panel' && tab?.windowId !== undefined) void openPanel(tab.windowId);
  });

  listenToInstall();
  listenToMenu(starting);
  listenToAddressBar(starting);
  listenToShortfalls(starting);

  browser.notifications.onClicked.addListener(
    (id) => void (followNotice(id) ?? starting.then((host) => host.focusWaitingRun())),
  );

  browser.alarms.onAlarm.addListener(async ({ name }) => {
    const { clients, history, triggers } = await starting;
    if (name === CLIENTS_ALARM) await clients.link.update();
    else await (name === TIDYING_ALARM ? history.tidy() : triggers.runDue());
  });
  for (const change of [browser.permissions.onAdded, browser.permissions.onRemoved]) {
    change.addListener(() => void starting.then(({ clients }) => clients.link.update()));
  }
  // Waking up is all that this is for: starting the host resumes runs and makes up for a missed schedule.
  browser.runtime.onStartup.addListener(() => undefined);
}

/** A content script's sender has the address of the web page that it runs in. */
function isOurPage(sender: Runtime.MessageSender | undefined): boolean {
  return sender?.id === browser.runtime.id && (sender.url?.startsWith(browser.runtime.getURL('/')) ?? false);
}
