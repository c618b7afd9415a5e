// One form often serves several buttons, of which only some store it.
import type { Field } from '../../protocol/intent';
import { toWords } from '../vocabulary/words';
import { lastPartOf } from './envelope';
import { isPlainSelect } from './sql';
import { NEUTRAL_FIELD, READING_FIELD, WRITES } from './words';

/** A button's name in the markup, which is the developer's word for it whatever its label says. */
const READING_BUTTON =
  /^((do|fn|run|wp|btn|submit) )?(search|filter|preview|diff|export|refresh|dry run)( (btn|button|new))?$/;
const SHARED_BUTTON = /^(op|commit|submit|button)$/;
const CANCELLING_BUTTON = /^((do|wp|btn) )?cancel$/;
/** These name the page that a form is on, and so say nothing of the button that was pressed. */
const EDITOR = /^(edit|new|submit)$/;
const QUERY_FIELD = /^(q|query|search|keywords?|filter)$/;

interface SentForm {
  url: URL;
  body: Field[];
  /** The last segment of the address, and the commands in its query and the body, as words. */
  commands: string[];
  button: string;
}

export function isReadingForm({ url, body, commands, button }: SentForm): boolean {
  const pressed = toWords(lastPartOf(button));
  const isCancelled = CANCELLING_BUTTON.test(pressed) && commands.includes('edit');
  // Where all the buttons have one name, the value says which was pressed, whatever the address is called.
  if (body.some(({ name, value }) => name === button && SHARED_BUTTON.test(name) && /^preview$/i.test(value)))
    return commands.every((command) => command === 'add' || !WRITES.test(command));
  const others = commands.filter((command) => !EDITOR.test(command) && !(isCancelled && command === 'cancel'));
  if (others.some((command) => WRITES.test(command))) return false;
  if (isCancelled || READING_BUTTON.test(pressed)) return true;
  if (commands.some((command) => EDITOR.test(command))) return opensSection(body);
  return isQuery(url, body);
}

/** An editor that is given a range of the page and no text has nothing to store. */
function opensSection(body: Field[]): boolean {
  const isText = ({ name }: Field) => /text|content|body|value|status/i.test(name);
  return body.some(({ name }) => name === 'range') && !body.some(isText);
}

/** The body is a query and what shapes its results. The address may then name any page. */
function isQuery(url: URL, body: Field[]): boolean {
  const queries = body.filter(({ name }) => QUERY_FIELD.test(name));
  const isSqlConsole = /sql(?!ite)/i.test(url.pathname + [...url.searchParams.keys()].join());
  if (queries.length === 0 || (isSqlConsole && !queries.every(({ value }) => isPlainSelect(value)))) return false;
  return body.every(({ name }) => READING_FIELD.test(toWords(name)) || NEUTRAL_FIELD.test(toWords(name)));
}

/** A page sends a form's fields to have it drawn again: with other fields, or with room for one more value. */
export function redrawsForm({ pathname }: URL, body: Field[]): boolean {
  const isDrupalsAddMore = ({ name, value }: Field) =>
    name === '_triggering_element_name' && value.endsWith('_add_more');
  if (body.some(isDrupalsAddMore)) return true;
  // In Rails, `new` and `edit` only draw a form.
  return (
    /s\/(new|\d+\/edit)\.(js|turbo_stream)$/.test(pathname) &&
    body.some(({ name }) => /^\w+\[\w+]/.test(name)) &&
    !body.some(({ name }) => name === 'commit')
  );
}
