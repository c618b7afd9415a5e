export const SHOP = 'https://shop.example.com/items';

/** A move as the page script reports it. */
export function move(name, { role = 'button', surroundings = '', dialog, ...rest } = {}) {
  const target = { ref: '1', role, name, surroundings, dialog };
  return { gesture: 'activate', target, url: SHOP, hints: '', prices: [], ...rest };
}

export const link = (name, href, rest) => move(name, { role: 'link', href: new URL(href, SHOP).href, ...rest });

export function submit(submitter, { fields = {}, ...form } = {}) {
  const facts = { method: 'POST', action: SHOP, submitter, isSearch: false, secrets: [], ...form };
  return move(submitter, {
    form: { ...facts, fields: Object.entries(fields).map(([name, value]) => ({ name, value })) },
  });
}

export const typing = (value, url) => move('Message', { role: 'textbox', gesture: 'edit', value, url });

export const act = (...moves) => ({ kind: 'act', moves });

export function request(method, path, fields = {}) {
  const list = Object.entries(fields).map(([name, value]) => ({ name, value }));
  const facts = { id: '1', method, url: new URL(path, SHOP).href, fields: list, releasable: true };
  return { kind: 'request', url: SHOP, request: facts };
}
