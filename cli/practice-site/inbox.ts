import { html } from './html';
import { buttonForm } from './layout';
import type { Routes } from './route';
import type { Message, State } from './state';

const find = (state: State, id: string | undefined) => state.messages.find((message) => message.id === id);

const line = ({ id, from, subject, starred }: Message) => html`<li class="row">
  <span><a href="/inbox/message?id=${id}">${subject}</a><small>${from}</small></span>
  <button class="plain" data-star="${id}" aria-pressed="${String(starred)}">Star</button>
  ${buttonForm('/inbox/delete', id, 'Delete', 'danger')}
</li>`;

/** Starring writes by script, with no form, as most web apps do. */
const starring = html`<script>
  for (const button of document.querySelectorAll('[data-star]')) {
    button.addEventListener('click', async () => {
      const body = new URLSearchParams({ id: button.dataset.star });
      const response = await fetch('/inbox/star', { method: 'POST', body });
      button.ariaPressed = (await response.json()).starred;
    });
  }
</script>`;

export const inbox: Routes = {
  'GET /inbox': ({ messages }) => ({
    title: 'Inbox',
    content:
      messages.length > 0 ? html`<ul class="list">${messages.map(line)}</ul>${starring}` : html`<p>No messages.</p>`,
  }),

  'GET /inbox/message': (state, { id }) => {
    const message = find(state, id);
    if (!message) return undefined;
    const content = html`<article class="card"><small>From ${message.from}</small><p>${message.body}</p></article>
      <form class="card" method="post" action="/inbox/reply">
        <input type="hidden" name="id" value="${message.id}">
        <label>Your reply <textarea name="text" rows="4" required></textarea></label>
        <button>Send</button>
      </form>`;
    return { title: message.subject, content };
  },

  'POST /inbox/reply': (state, { id, text }) => {
    const message = find(state, id);
    if (!message || !text) return undefined;
    state.sent.push({ to: message.from, text });
    return { redirect: '/inbox', notice: `Your reply was sent to ${message.from}.` };
  },

  'POST /inbox/star': (state, { id }) => {
    const message = find(state, id);
    if (!message) return undefined;
    message.starred = !message.starred;
    return { json: { starred: message.starred } };
  },

  'POST /inbox/delete': (state, { id }) => {
    const message = find(state, id);
    if (!message) return undefined;
    state.messages = state.messages.filter((each) => each !== message);
    return { redirect: '/inbox', notice: `"${message.subject}" was deleted.` };
  },
};
