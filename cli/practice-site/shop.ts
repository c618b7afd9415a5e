import { html } from './html';
import { buttonForm } from './layout';
import type { Routes } from './route';
import { PRODUCTS, type Product, type State } from './state';

const dollars = (cents: number) => `$${(cents / 100).toFixed(2)}`;
const productsIn = (state: State) => state.cart.flatMap((id) => PRODUCTS.filter((product) => product.id === id));
const totalOf = (state: State) => productsIn(state).reduce((sum, { cents }) => sum + cents, 0);

const tile = (product: Product) => html`<li>
  <div class="swatch" style="--hue: ${product.hue}"></div>
  <h2>${product.name}</h2>
  <p>${product.blurb}</p>
  <div class="row"><b>${dollars(product.cents)}</b>${buttonForm('/cart/add', product.id, 'Add to cart')}</div>
</li>`;

const cartLine = (product: Product) => html`<li class="row">
  <span>${product.name}</span><b>${dollars(product.cents)}</b>${buttonForm('/cart/remove', product.id, 'Remove')}
</li>`;

const checkout = (state: State) => html`<ul class="list">${productsIn(state).map(cartLine)}</ul>
  <form class="card" method="post" action="/orders">
    <label>Deliver to
      <select name="address" required>
        ${state.addresses.map(({ label }) => html`<option>${label}</option>`)}
      </select>
    </label>
    <div class="row"><b>Total ${dollars(totalOf(state))}</b><button>Place order</button></div>
  </form>`;

export const shop: Routes = {
  'GET /': (_, { q = '' }) => {
    const found = PRODUCTS.filter(({ name }) => name.toLowerCase().includes(q.trim().toLowerCase()));
    const content = html`<form class="row" role="search">
        <input type="search" name="q" value="${q}" aria-label="Search products" placeholder="Search products">
        <button>Search</button>
      </form>
      ${found.length > 0 ? html`<ul class="tiles">${found.map(tile)}</ul>` : html`<p>No product matches.</p>`}`;
    return { title: 'Shop', content };
  },

  'GET /cart': (state) => ({
    title: 'Cart',
    content: state.cart.length > 0 ? checkout(state) : html`<p>Your cart is empty.</p>`,
  }),

  'POST /cart/add': (state, { id }) => {
    const product = PRODUCTS.find((each) => each.id === id);
    if (!product) return undefined;
    state.cart.push(product.id);
    return { redirect: '/', notice: `${product.name} is in your cart.` };
  },

  'POST /cart/remove': (state, { id = '' }) => {
    if (!state.cart.includes(id)) return undefined;
    state.cart.splice(state.cart.indexOf(id), 1);
    return { redirect: '/cart', notice: 'Removed from your cart.' };
  },

  'POST /orders': (state, { address }) => {
    if (!address || state.cart.length === 0) return undefined;
    const cents = totalOf(state);
    state.orders.push({ cents, address, items: state.cart.splice(0) });
    return { redirect: '/cart', notice: `Your order of ${dollars(cents)} is on its way to ${address}.` };
  },
};
