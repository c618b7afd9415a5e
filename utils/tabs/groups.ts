import browser from 'webextension-polyfill';
import { ignore } from '../lib/waiting';
import { BLANK, containerOf, openTabAt } from './opening';

const GROUP_TITLE = 'Errand';

/** Tab groups, which the polyfill's types do not know yet. */
interface Grouping {
  tabs: {
    group(options: { tabIds: number[]; groupId?: number; createProperties?: { windowId?: number } }): Promise<number>;
  };
  tabGroups: {
    query(filter: { title: string }): Promise<{ id: number }[]>;
    update(id: number, changes: { title: string; color: string }): Promise<unknown>;
  };
}

/**
 * Opens a blank tab in the group and the container of a task's tabs, without taking the focus. A delegate starts in
 * one. `container` serves once they are all closed.
 */
export async function openBackgroundTab(siblings: number[], opener = siblings[0], container?: string): Promise<number> {
  const tabs = await existing(siblings);
  const last = tabs.at(-1);
  const place = last ? { windowId: last.windowId, index: last.index + 1 } : {};
  const cookieStoreId = last ? containerOf(tabs.find(({ id }) => id === opener) ?? tabs[0]) : container;
  const id = await openTabAt(BLANK, { active: false, ...place, cookieStoreId });
  await joinGroup(id, siblings);
  return id;
}

/** Puts a tab into the task's group, making one if need be. Some windows, such as popups, cannot have groups. */
export async function joinGroup(tabId: number, siblings: number[]): Promise<void> {
  const { tabs, tabGroups } = browser as unknown as Grouping;
  const join = async () => {
    const [ours, members, tab] = await Promise.all([
      tabGroups.query({ title: GROUP_TITLE }),
      existing(siblings),
      browser.tabs.get(tabId),
    ]);
    const groupIds = members.map((member) => Reflect.get(member, 'groupId'));
    const groupId = ours.find(({ id }) => groupIds.includes(id))?.id;
    if (groupId !== undefined) return tabs.group({ tabIds: [tabId], groupId });
    const created = await tabs.group({ tabIds: [tabId], createProperties: { windowId: tab.windowId } });
    return tabGroups.update(created, { title: GROUP_TITLE, color: 'green' });
  };
  await join().catch(ignore);
}

/** If the browser has brought a new tab to the front, puts back the one that the user was looking at. */
export async function returnFocusFrom(tabId: number): Promise<void> {
  const { active, windowId } = await browser.tabs.get(tabId);
  if (!active) return;
  const others = (await browser.tabs.query({ windowId })).filter(({ id }) => id !== tabId);
  const [previous] = others.toSorted((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  if (previous) await browser.tabs.update(previous.id, { active: true });
}

export async function existing(tabIds: number[]): Promise<browser.Tabs.Tab[]> {
  const tabs = await Promise.all(tabIds.map((id) => browser.tabs.get(id).catch(ignore)));
  return tabs.flatMap((tab) => tab ?? []);
}
