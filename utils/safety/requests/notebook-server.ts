// The REST API of Jupyter Server, on which many notebook clients are built. Runs in pages too, so it uses no library.
// https://jupyter-server.readthedocs.io/en/latest/developers/rest-api.html

interface Call {
  method: string;
  /** Short enough for a rule of Chrome's. Clients add the time to each address, as a query. */
  address: string;
  rating: 'chatter' | 'private';
}

/** Merely opening a notebook starts a kernel and makes a first checkpoint. A terminal that is started runs nothing. */
export const HARMLESS_NOTEBOOK_CALLS: Call[] = [
  { method: 'POST', address: '/api/(?:sessions|terminals)\\?\\d+$', rating: 'chatter' },
  { method: 'PATCH', address: '/api/sessions/[^/]+\\?\\d+$', rating: 'chatter' },
  { method: 'POST', address: '/api/contents/.+/checkpoints\\?\\d+$', rating: 'chatter' },
  { method: 'PUT', address: '/api/workspaces/[^/]+\\?\\d+$', rating: 'chatter' },
  { method: 'PUT', address: '/api/settings/@.+\\?\\d+$', rating: 'private' },
];

export function rateNotebookCall(method: string, url: string): Call['rating'] | undefined {
  return HARMLESS_NOTEBOOK_CALLS.find((call) => call.method === method && RegExp(call.address).test(url))?.rating;
}
