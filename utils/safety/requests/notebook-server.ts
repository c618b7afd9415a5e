// The REST protocol between notebook clients and their kernel servers. Runs in pages too, so it uses no library.
// https://jupyter-server.readthedocs.io/en/latest/developers/rest-api.html

/**
 * Merely opening a notebook starts a kernel and makes a first checkpoint. A terminal that is started runs nothing.
 * The addresses are short enough for rules of Chrome's. Clients add the time to each, as a query.
 */
export const NOTEBOOK_UPKEEP = [
  { method: 'POST', address: '/api/(?:sessions|terminals)\\?\\d+$' },
  { method: 'PATCH', address: '/api/sessions/[^/]+\\?\\d+$' },
  { method: 'POST', address: '/api/contents/.+/checkpoints\\?\\d+$' },
];

export const isNotebookUpkeep = (method: string, url: string): boolean =>
  NOTEBOOK_UPKEEP.some((call) => call.method === method && RegExp(call.address).test(url));
