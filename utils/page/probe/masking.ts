import type { Field, PageRequest } from '../../protocol/intent';
import { shorten } from '../../protocol/text';
import { fieldsOf, queryOf } from '../../safety/request-body';
import { MASK, secretKindOf } from '../../safety/secrets';
import { Glance } from '../dom/glance';
import { noteSecretsIn, redact, secretKindOfField } from '../dom/secrets';
import { descendantsOf } from '../dom/tree';

const MAX_FIELDS = 60;
const MAX_TEXT = 2000;

/** A request as a card and the journal may show it: cut to size, with no secret under any name. */
export function maskRequest(request: PageRequest): PageRequest {
  const glance = new Glance();
  const secrets = secretValues(glance);
  const clean = (text: string) => shorten(redact(text, glance), MAX_TEXT);
  const isSecret = ({ name, value }: Field): boolean =>
    value !== '' && (secrets.has(value) || secretKindOf({ label: name }) !== undefined);
  // A value may itself be JSON or a query, with a secret escaped inside it.
  const holdsSecret = (field: Field) => isSecret(field) || fieldsOf(field.value).some(isSecret);
  const mask = (field: Field) => ({ name: clean(field.name), value: holdsSecret(field) ? MASK : clean(field.value) });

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

function secretValues(glance: Glance): Set<string> {
  const values = new Set<string>();
  for (const element of descendantsOf(document.documentElement)) {
    if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) continue;
    if (element.value.length < 3 || !secretKindOfField(element, glance)) continue;
    values.add(element.value);
    const root = element.getRootNode();
    if (root instanceof ShadowRoot) noteSecretsIn(root, glance);
  }
  return values;
}
