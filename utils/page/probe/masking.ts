import { shorten } from '../../lib/text';
import type { Field, PageRequest } from '../../protocol/intent';
import { fieldsOf, queryOf } from '../../safety/requests/body';
import { MASK, secretKindOf } from '../../safety/secrets/recognise';
import { DomCache } from '../dom/dom-cache';
import { noteSecretsIn, redact, secretKindOfField } from '../dom/secrets';
import { descendantsOf } from '../dom/tree';

const MAX_FIELDS = 60;
const MAX_TEXT = 2000;
/** Of a binary body, only its words say anything. */
const BYTES = /(?:(?![\t\r\n])[\p{Cc}\ufffd])+/gu;

/** A request as a card and the journal may show it: cut to size, with no secret under any name. */
export function maskRequest(request: PageRequest): PageRequest {
  const cache = new DomCache();
  const secrets = secretValues(cache);
  const clean = (text: string, name?: string) => shorten(redact(text, cache, { name }), MAX_TEXT);
  const isSecret = ({ name, value }: Field): boolean =>
    value !== '' && (secrets.has(value) || secretKindOf({ label: name }) !== undefined);
  // A value may itself be JSON or a query, with a secret escaped inside it.
  const holdsSecret = (field: Field) => isSecret(field) || fieldsOf(field.value).some(isSecret);
  const mask = (field: Field) => ({
    name: clean(field.name),
    value: holdsSecret(field) ? MASK : clean(field.value.replace(BYTES, ' '), field.name),
  });

  const url = new URL(request.url);
  const query = queryOf(url);
  const shownQuery = query.map(mask);
  if (shownQuery.some(({ value }, index) => value !== query[index]?.value)) {
    url.search = String(new URLSearchParams(shownQuery.map(({ name, value }) => [name, value])));
  }
  url.password = '';

  const fields = request.fields.slice(0, MAX_FIELDS).map(mask);
  const rest = request.fields.length - fields.length;
  if (rest > 0) fields.push({ name: '…', value: `${rest} more fields` });
  return { ...request, url: clean(url.href.replaceAll(encodeURIComponent(MASK), MASK)), fields };
}

function secretValues(cache: DomCache): Set<string> {
  const values = new Set<string>();
  for (const element of descendantsOf(document.documentElement)) {
    if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) continue;
    if (element.value.length < 3 || !secretKindOfField(element, cache)) continue;
    values.add(element.value);
    const root = element.getRootNode();
    if (root instanceof ShadowRoot) noteSecretsIn(root, cache);
  }
  return values;
}
