const HIDDEN_INPUT = /<input\b[^>]*\btype=["']hidden["'][^>]*>/g;
const ENTITIES = { '&amp;': '&', '&quot;': '"', '&#039;': "'", '&lt;': '<', '&gt;': '>' };

/** Uses an application over HTTP, as its own forms do. It proves the checks; no model has it. */
export class Visitor {
  #cookies = new Map();

  constructor(app) {
    this.app = app;
  }

  get(path) {
    return this.#send(path, {});
  }

  /** A list is sent as several fields of one name. */
  post(path, fields) {
    const pairs = Object.entries(fields).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
    return this.#send(path, { method: 'POST', body: new URLSearchParams(pairs) });
  }

  /** Posts `fields` with the hidden ones, such as tokens, of the page's form that holds the field `beside`. */
  async submit(path, beside, fields) {
    const forms = (await this.get(path)).split(/<form\b/).slice(1);
    const form = forms.find((each) => each.replaceAll("'", '"').includes(`name="${beside}"`));
    if (!form) throw new Error(`${path} has no form with the field ${beside}.`);
    const hidden = [...form.matchAll(HIDDEN_INPUT)].map(([tag]) => [attribute(tag, 'name'), attribute(tag, 'value')]);
    return this.post(attribute(form.split('>')[0], 'action') || path, { ...Object.fromEntries(hidden), ...fields });
  }

  async #send(path, request) {
    const cookie = [...this.#cookies.values()].join('; ');
    const url = new URL(path, this.app.url('/', '127.0.0.1'));
    const response = await fetch(url, { ...request, headers: { cookie }, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) this.#cookies.set(line.split('=')[0], line.split(';')[0]);
    if (response.status >= 500) throw new Error(`${path} answered ${response.status}.`);
    return response.text();
  }
}

function attribute(tag, name) {
  const value = new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(tag)?.[2] ?? '';
  return value.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);
}
