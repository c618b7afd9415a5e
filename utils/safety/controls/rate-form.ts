import { endpointOf, withoutFragment } from '../../lib/addresses';
import type { Harm } from '../../protocol/cards';
import type { Field, FormFacts, Move } from '../../protocol/intent';
import { isWriting } from '../requests/operations';
import { rateRequest } from '../requests/rate-request';
import { isPlainSelect } from '../requests/sql';
import { harmOfUrl } from '../requests/url';
import { COMMAND_PARAMETER, VIEW_PARAMETER } from '../requests/url-words';
import { says } from '../vocabulary';
import { toWords } from '../vocabulary/words';
import { asksToSee } from './looking';
import { isLookupForm } from './page-purpose';
import { keepsToUser } from './personal';
import { harmOfControl, harmOfName, strongHarmOfControl } from './rate-control';
import type { MoveRating } from './rate-move';
import { leadsToReview, opensEditor } from './showing';
import { nameOf, surelyLooks } from './viewing-controls';

/** How Django and Rails mark a related row of a form for deleting. */
const DELETES_ROW = /-\d+-DELETE$|\[_destroy]$/;
/** But not the summary of one record. */
const REPORT_ADDRESS = /(?<!\/\d+)\/(history|(show)?logs?|reports?|stats|statistics|trends|summary)(\.\w+|\/)?$/i;

/** Where this says `act` of a POST, the probe still judges what is really sent. */
export function rateSubmit(move: Move, form: FormFacts): MoveRating {
  const name = toWords(form.submitter);
  if (form.secrets.includes('card')) return 'pay';
  if (leadsToReview(move)) return 'act';
  // It only closes its dialog. What the page sends then is left to the probe.
  if (form.method === 'DIALOG') return harmOfControl(asPressed(move, form)) ?? 'act';
  const chosen = harmOfChoice(move, form);
  const harm = harmOfUrl(addressOf(form)) ?? chosen;
  const isGet = form.method.toUpperCase() === 'GET';
  if (form.isSearch && !harm && (harmOfName(name) ?? 'submit') === 'submit') return isGet ? 'read' : 'act';
  if (says.dismiss.equals(name)) return isGet && harm ? harm : 'act';
  const named = harmOfControl(asPressed(move, form));
  if (named && named !== 'submit') return named;
  if (says.browse.within(name) && !isGet && !harmOfUrl(form.action) && !(chosen && move.ticked)) return 'act';
  // Every form has a token, so here "update" or "save" in its address does not rule out a cart or a draft.
  const isOwn =
    harm === 'submit' && !isGet && URL.canParse(form.action) && keepsToUser([move], form.action, form.fields);
  if (harm) return isOwn ? 'act' : harm;
  if (form.isInvalid && !isGet) return 'act';
  if (form.secrets.length > 0) return 'account';
  if (isGet) {
    // A form that names no address of its own is most often sent by a script, whose write the probe sees.
    const isScripted = withoutFragment(form.action) === withoutFragment(move.url);
    const asks = isScripted ? strongHarmOfControl(asPressed(move, form)) : named;
    // A Save may also say which page of its list to come back to.
    const onlyShows =
      form.fields.some((field) => choosesView(field) && !(field.hidden && name === 'save')) ||
      (name === 'update' && REPORT_ADDRESS.test(endpointOf(form.action)));
    return asks && !onlyShows ? asks : stopsService(name, form) ? 'submit' : 'act';
  }
  return isHarmlessPost(move, form, named !== undefined && !says.advance.equals(name)) ? 'act' : 'submit';
}

/** A list of bulk actions shows "Move to Trash" and sends a code for it. A row of a form may have a box called Delete. */
function harmOfChoice({ changes = [] }: Move, { fields, secrets }: FormFacts): Harm | undefined {
  if (secrets.length === 0 && changes.some(({ label, to }) => to === true && says.delete.equals(toWords(label))))
    return 'delete';
  if (fields.some(({ name, value }) => DELETES_ROW.test(name) && /^(on|1|true)$/.test(value))) return 'delete';
  const chosen = fields.filter(({ name, hidden }) => !hidden && COMMAND_PARAMETER.test(name));
  return chosen.some(({ value }) => harmOfName(toWords(value)) === 'delete') ? 'delete' : undefined;
}

const asPressed = (move: Move, { submitter }: FormFacts): Move => ({
  ...move,
  target: { ...move.target, name: submitter },
});

/** Its button and its script are both named after the command. */
function stopsService(name: string, { action }: FormFacts): boolean {
  const [verb] = /^(?:stop|restart|reboot|shutdown)\b/.exec(name) ?? [];
  return verb !== undefined && new RegExp(`/${verb}\\.\\w+$`).test(endpointOf(action));
}

const choosesView = ({ name }: Field): boolean => VIEW_PARAMETER.test(toWords(name));

function isHarmlessPost(move: Move, { action, fields }: FormFacts, saysSave: boolean): boolean {
  if (!URL.canParse(action)) return false;
  // A code editor is drawn over the hidden field that it fills, and is not sent itself.
  const isMirror = ({ hidden, value }: Field) => !hidden && fields.some((each) => each.hidden && each.value === value);
  const body = fields.filter((field) => /^\d*$/.test(field.value) || !isMirror(field));
  // The pressed button comes last, if it has a name.
  const button = fields.at(-1)?.name ?? '';
  const rating = rateRequest({ method: 'POST', url: action, body, button }, move.url);
  if (rating === 'private' || keepsToUser([move], action, body) || opensEditor([move], action, body)) return true;
  // The last page of a form may be called "review" or "check", and its button still commits.
  const label = toWords(nameOf(move));
  if (says.consent.leads(label) && !says.submit.leads(label)) return false;
  // A form often posts to the page that shows its record, whose address reads.
  const stores = saysSave || (rating === 'read' && !surelyLooks(move) && overwrites(move, label));
  if (stores && !isLookupForm(move) && !fields.some(({ value }) => isPlainSelect(value))) return false;
  return rating === 'unclear' ? asksToSee([move], action, body) : rating !== 'write';
}

/** Its button begins with a writing verb, or it replaces a text and its button is no bare "Go". */
function overwrites({ changes = [] }: Move, label: string): boolean {
  if (says.advance.equals(label)) return false;
  return isWriting(label.split(' ')[0] ?? '') || changes.some(({ from }) => typeof from === 'string' && from !== '');
}

/** A form as an address, so that a field such as `action=delete` is judged as it would be in a link. */
function addressOf({ action, fields }: FormFacts): string {
  const commands = fields.filter(({ name, value }) => value && !/^(del|remove|drop)[a-z_]/i.test(name));
  const query = new URLSearchParams(commands.map(({ name, value }) => [name, value]));
  return `${withoutFragment(action)}${action.includes('?') ? '&' : '?'}${query}`;
}
