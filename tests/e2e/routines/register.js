import Papa from 'papaparse';

/** A page that sends its form by script, and one that posts it. */
export const SCRIPTED = `<form onsubmit="event.preventDefault();
    fetch('/guests', { method: 'POST', body: new URLSearchParams(new FormData(this)) })">
  <label>Guest <input name=guest></label> <label>Room <input name=room></label> <button>Save</button></form>`;
export const POSTED = SCRIPTED.replace(/onsubmit="[^"]*"/, 'method=post action=/guests');

/** A server that keeps its own record. `statusFor` may wait, and gives the status of its answer. */
export function register(statusFor = () => 200) {
  const [received, stored] = [[], []];
  async function save({ body }, response) {
    const guest = new URLSearchParams(body).get('guest');
    received.push(guest);
    response.statusCode = (await statusFor(guest)) ?? 200;
    if (response.statusCode >= 400) return '<p>Sorry.</p>';
    stored.push(guest);
    return POSTED;
  }
  return { received, stored, routes: (page) => ({ '/': page, 'POST /guests': save }) };
}

export const rowsIn = (csv) => Papa.parse(csv.replace(/^\ufeff/, ''), { header: true, skipEmptyLines: true }).data;
export const tableOf = (guests) => `guest,room\n${guests.map((guest) => `${guest},1\n`).join('')}`;

export async function resultsOf(errand, { conversation }) {
  return rowsIn((await errand.command('batchResults', { conversation: conversation.id })).csv);
}

export async function runRemaining(errand, { conversation }) {
  return errand.follow((await errand.command('continueBatch', { conversation: conversation.id })).conversation);
}

export const closeTabOf = (errand, run) =>
  errand.evaluate((id) => chrome.tabs.remove(id).catch(() => {}), run.conversation.live.tab);
