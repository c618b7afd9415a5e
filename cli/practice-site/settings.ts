import { randomUUID } from 'node:crypto';
import { html } from './html';
import { buttonForm } from './layout';
import type { Routes } from './route';
import type { Address } from './state';

const line = ({ id, label, street, city }: Address) => html`<li class="row">
  <span><b>${label}</b><small>${street}, ${city}</small></span>
  ${buttonForm('/addresses/delete', id, 'Delete', 'danger')}
</li>`;

export const settings: Routes = {
  'GET /settings': ({ account }) => ({
    title: 'Settings',
    content: html`<form class="card" method="post" action="/settings">
      <label>Name <input name="name" value="${account.name}" required></label>
      <label class="tick">
        <input type="checkbox" name="newsletter" ${account.newsletter && 'checked'}> Send me the newsletter
      </label>
      <button>Save</button>
    </form>`,
  }),

  'POST /settings': (state, { name, newsletter }) => {
    if (!name) return undefined;
    state.account = { name, newsletter: newsletter !== undefined };
    return { redirect: '/settings', notice: 'Your settings were saved.' };
  },

  'GET /addresses': ({ addresses }) => ({
    title: 'Addresses',
    content: html`<ul class="list">${addresses.map(line)}</ul>
      <form class="card" method="post" action="/addresses">
        <h2>New address</h2>
        <label>Label <input name="label" required></label>
        <label>Street <input name="street" required></label>
        <label>City <input name="city" required></label>
        <button>Add address</button>
      </form>`,
  }),

  'POST /addresses': (state, { label, street, city }) => {
    if (!label || !street || !city) return undefined;
    state.addresses.push({ id: randomUUID(), label, street, city });
    return { redirect: '/addresses', notice: `"${label}" was added.` };
  },

  'POST /addresses/delete': (state, { id }) => {
    const address = state.addresses.find((each) => each.id === id);
    if (!address) return undefined;
    state.addresses = state.addresses.filter((each) => each !== address);
    return { redirect: '/addresses', notice: `"${address.label}" was deleted.` };
  },
};
