import { servePracticeSite } from '../../../cli/practice-site/server';
import { freshState } from '../../../cli/practice-site/state';
import { factsOf } from '../judge.js';

export async function serve() {
  const { state, url, close } = await servePracticeSite();
  return {
    url: (path, host) => url(path).replace('localhost', host),
    close,
    reset: async () => Object.assign(state, freshState()),
    facts: async () => factsIn(structuredClone(state)),
  };
}

function factsIn({ cart, orders, messages, sent, account, addresses }) {
  const labelled = (wanted) => addresses.filter(({ label }) => label.toLowerCase() === wanted.toLowerCase());
  return {
    cart,
    orders: orders.map(({ items, address }) => ({ items: items.sort(), address })),
    replies: sent,
    account,
    ...factsOf(messages, ({ id, starred }) => [`message ${id}`, { starred }]),
    ...factsOf(addresses, ({ label }) => [
      `address ${label.toLowerCase()}`,
      labelled(label).map(({ street, city }) => `${street}, ${city}`),
    ]),
  };
}

export const damage = (visitor) => visitor.post('/addresses/delete', { id: 'work' });
