import browser from 'webextension-polyfill';
import { msg, UserFailure } from '../../i18n/messages';
import { callRecords } from '../../journal/call-records';
import { currentRun } from '../../journal/runs';
import { savedFormsOf } from '../../journal/undo';
import { BLANK, openTabAt } from '../../tabs/opening';
import { mainWorkspaceOf } from '../conversations/main-workspace';
import type { Host } from '../host';
import type { RunRequest } from '../runs/runs';
import { undoOf } from './routine';

/** A routine's step takes two of a run's at most. Opening the first page and the answer take one each. */
const stepsFor = (count: number): number => 2 * count + 2;

/** In a new tab, which shows what the application holds now and leaves the user's own alone. */
export async function startUndo(
  { conversations, runs, store }: Host,
  conversation: string,
  seq: number,
): Promise<void> {
  const { events } = await conversations.open(conversation);
  if (runs.active(conversation)) throw new UserFailure(msg('stillRunning'));
  const undo = undoOf(savedFormsOf(callRecords(currentRun(events.slice(0, seq)))));
  if (!undo) throw new UserFailure(msg('undoNothing'));

  const { url, steps } = undo.routine;
  const limits = { ...store.settings.current.limits, steps: stepsFor(steps.length) };
  const driver: RunRequest['driver'] = {
    entry: { type: 'routine_started', inputs: {}, ...undo },
    start: { url, title: '', model: '', limits },
  };
  const head = await store.conversations.head(conversation);
  const cookieStoreId = mainWorkspaceOf(head)?.container;
  const tabId = await openTabAt(BLANK, { active: true, cookieStoreId });
  try {
    const text = browser.i18n.getMessage('undoTask');
    await runs.send({ conversation, tabId, text, files: [], attachedTabs: [], allowedSites: [], driver });
  } catch (error) {
    await browser.tabs.remove(tabId);
    throw error;
  }
}
