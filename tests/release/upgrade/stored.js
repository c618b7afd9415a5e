/** A command's reply as the build sent it. The driver's own schemas would fill in defaults, and so hide a change. */
async function rawReply(errand, command, params = {}) {
  const send = async (message) => JSON.stringify(await chrome.runtime.sendMessage(JSON.parse(message)));
  const { value, error } = JSON.parse(await errand.evaluate(send, JSON.stringify({ command, params })));
  if (error) throw new Error(`${command} was refused: ${JSON.stringify(error)}`);
  return value;
}

export async function storedEvents(errand, conversation, before) {
  const { events } = await rawReply(errand, 'readEvents', { conversation, before });
  const [{ seq }] = events;
  return seq === 0 ? events : [...(await storedEvents(errand, conversation, seq)), ...events];
}

/** All that the extension will tell of what it has stored, but for a conversation that is running. */
export async function storedIn(errand) {
  const listings = (await rawReply(errand, 'listConversations')).listings.filter(({ state }) => state === 'idle');
  const journals = {};
  const files = {};
  for (const { id } of listings) journals[id] = await storedEvents(errand, id);
  const events = Object.values(journals).flat();
  for (const { id } of events.flatMap((event) => [...(event.files ?? []), ...(event.images ?? [])])) {
    files[id] = await rawReply(errand, 'getBlob', { id });
  }
  const { routines } = await rawReply(errand, 'listRoutines');
  return { ...(await rawReply(errand, 'getSettings')), routines, listings, journals, files };
}
