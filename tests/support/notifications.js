/** Gives a function that lists the notifications made from now on. With no desktop, Firefox closes each one at once. */
export async function watchNotifications(errand) {
  await errand.evaluate(() => {
    window.notices = new Set();
    window.noteNotices = async () => {
      for (const id of Object.keys(await chrome.notifications.getAll())) window.notices.add(id);
      return [...window.notices];
    };
    chrome.notifications.onClosed.addListener((id) => window.notices.add(id));
  });
  const all = () => errand.evaluate(() => window.noteNotices());
  const before = await all();
  return async () => (await all()).filter((id) => !before.includes(id));
}
