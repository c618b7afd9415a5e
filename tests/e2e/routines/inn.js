import { readFileSync } from 'node:fs';

const MANUAL = ['batches', 'routines']
  .map((page) => readFileSync(new URL(`../../../docs/${page}.md`, import.meta.url), 'utf8'))
  .join('');

/** A page of bookings, which the manual's examples are written for. */
export const INN = `<h1>Bookings</h1>
  <form onsubmit="event.preventDefault(); note.textContent = '';
      fetch('/guests', { method: 'POST', body: new URLSearchParams(new FormData(this)) }).then(() => note.textContent = 'Saved')">
    <label>Guest <input name=guest></label> <label>Room <input name=room></label> <button>Save</button></form>
  <p id=note role=status></p>
  <ul>${['Ann, unpaid', 'Bo, paid', 'Cy, unpaid']
    .map(
      (text) =>
        `<li>${text} <button onclick="fetch('/bookings/${text.split(',')[0]}', { method: 'DELETE' }).then(() => parentNode.remove())">Remove</button>`,
    )
    .join('')}</ul>
  <p id=rest>Page 1</p>
  <button onclick="fetch('/more'); rest.textContent = ++window.page < 3 ? 'Page ' + window.page : 'No more bookings'">More</button>
  <script>window.page = 1</script>`;

/** The manual's example of that name, aimed at a test's server. */
export function example(name, site) {
  const blocks = [...MANUAL.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json));
  return { ...blocks.find((routine) => routine.name === name), url: site.url() };
}

export async function play(errand, routine, { csv, ...params } = {}) {
  const file = csv && { name: 'rows.csv', type: 'text/csv', base64: Buffer.from(csv).toString('base64') };
  const { conversation } = await errand.command('runRoutine', { json: JSON.stringify(routine), csv: file, ...params });
  return errand.follow(conversation);
}

/** Approves each card as it comes, and gives the ending. */
export async function approveToEnd(run, wider) {
  const { conversation } = run;
  while (true) {
    const { id } = await conversation.until(() => conversation.openCards[0] ?? conversation.ending);
    if (!id) return conversation.ending;
    await conversation.answer(id, { choice: 'approve', ...wider });
    await conversation.until(() => conversation.openCards.every((card) => card.id !== id));
  }
}

export async function resultFile(errand, run) {
  const { csv } = await errand.command('batchResults', { conversation: run.conversation.id });
  return csv.trim().split('\r\n');
}
