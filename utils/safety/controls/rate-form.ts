import { withoutFragment } from '../../lib/addresses';
import type { Field, FormFacts, Move } from '../../protocol/intent';
import { rateRequest } from '../requests/rate-request';
import { isPlainSelect } from '../requests/sql';
import { harmOfUrl } from '../requests/url';
import { VIEW_PARAMETER } from '../requests/url-words';
import { says } from '../vocabulary';
import { toWords } from '../vocabulary/words';
import { harmOfControl, harmOfName } from './rate-control';
import type { MoveRating } from './rate-move';

/** Where this says `act` of a POST, the probe still judges what is really sent. */
export function rateSubmit(move: Move, form: FormFacts): MoveRating {
  const name = toWords(form.submitter);
  if (form.secrets.includes('card')) return 'pay';
  // It only closes its dialog. What the page sends then is left to the probe.
  if (form.method === 'DIALOG') return harmOfControl(asPressed(move, form)) ?? 'act';
  const harm = harmOfUrl(addressOf(form));
  const isGet = form.method.toUpperCase() === 'GET';
  if (form.isSearch && !harm && (harmOfName(name) ?? 'submit') === 'submit') return isGet ? 'read' : 'act';
  if (says.dismiss.equals(name)) return isGet && harm ? harm : 'act';
  const named = harmOfControl(asPressed(move, form));
  if (named && named !== 'submit') return named;
  if (says.browse.within(name) && !isGet && !harmOfUrl(form.action)) return 'act';
  if (harm) return harm;
  if (form.secrets.length > 0) return 'account';
  if (isGet) return named && !form.fields.some(choosesView) ? named : 'act';
  const mayRead = !named || form.fields.some(({ value }) => isPlainSelect(value));
  return mayRead && isReadingPost(move, form) ? 'act' : 'submit';
}

const asPressed = (move: Move, { submitter }: FormFacts): Move => ({
  ...move,
  target: { ...move.target, name: submitter },
});

const choosesView = ({ name }: Field): boolean => VIEW_PARAMETER.test(toWords(name));

function isReadingPost({ url }: Move, { action, fields }: FormFacts): boolean {
  if (!URL.canParse(action)) return false;
  // A code editor is drawn over the hidden field that it fills, and is not sent itself.
  const isMirror = ({ hidden, value }: Field) => !hidden && fields.some((each) => each.hidden && each.value === value);
  const body = fields.filter((field) => field.value === '' || !isMirror(field));
  // The pressed button comes last, if it has a name.
  const button = fields.at(-1)?.name ?? '';
  return ['read', 'chatter'].includes(rateRequest({ method: 'POST', url: action, body, button }, url));
}

/** A form as an address, so that a field such as `action=delete` is judged as it would be in a link. */
function addressOf({ action, fields }: FormFacts): string {
  const commands = fields.filter(({ name, value }) => value && !/^(del|remove|drop)[a-z_]/i.test(name));
  const query = new URLSearchParams(commands.map(({ name, value }) => [name, value]));
  return `${withoutFragment(action)}${action.includes('?') ? '&' : '?'}${query}`;
}
