// The first line of defence: what a move would do, judged before it is made. What slips past is left to the probe.
import { withoutFragment } from '../../lib/addresses';
import type { Harm } from '../../protocol/cards';
import type { Move, Risk } from '../../protocol/intent';
import { harmOfUrl } from '../requests/url';
import { says } from '../vocabulary';
import { toWords } from '../vocabulary/words';
import { CART, harmOfControl, strongHarmOfControl } from './rate-control';
import { rateSubmit } from './rate-form';
import { harmOfLink } from './rate-link';

/** A harmless move is `read` or `act`. */
export type MoveRating = Harm | Exclude<Risk, 'destructive'>;

export const TEXT_ROLES = ['textbox', 'searchbox', 'combobox', 'spinbutton'];
/** The name of such a control is a state or a place, not a command. */
const STATE_ROLES = new Set([
  ...TEXT_ROLES,
  ...['checkbox', 'radio', 'switch', 'slider', 'menuitemcheckbox', 'menuitemradio'],
  ...['tab', 'treeitem', 'row', 'columnheader', 'heading'],
]);

export function rateMove(move: Move): MoveRating {
  if (move.gesture === 'point') return 'read';
  if (move.gesture === 'upload') return 'upload';
  if (move.form) return rateSubmit(move, move.form);
  if (move.gesture === 'edit') return rateEdit(move);
  if (move.gesture === 'key') return rateKeys(move);
  if (move.gesture === 'drop') return harmOfControl(move) ?? 'act';
  const link = destinationOf(move);
  if (link) return leavesCart(move, link) ? 'act' : (harmOfLink(move, link) ?? 'read');
  if (move.discloses || STATE_ROLES.has(move.target.role) || onlyOpens(move)) return 'act';
  return strongHarmOfControl(move) ?? 'act';
}

/** Where a move leads, if it follows a link to another document. */
export function destinationOf({ href, url, gesture }: Move): string | undefined {
  if (gesture !== 'activate' || !href || !/^https?:/.test(href)) return undefined;
  // A script gives meaning to a link to "#".
  const [address, fragment] = href.split('#');
  return address === withoutFragment(url) && !fragment?.startsWith('/') ? undefined : href;
}

/** A line of the cart is taken out by setting its quantity to none. */
function leavesCart({ target: { heading = '' } }: Move, link: string): boolean {
  const { pathname, search } = new URL(link);
  const isOfCart = [heading, pathname].every((text) => CART.test(toWords(text)));
  return isOfCart && /[?&](quantity|qty)=0(&|$)/.test(search) && !harmOfUrl(link);
}

/** By convention, it leads to an editor, a question or a section. If it writes instead, the probe holds that. */
function onlyOpens({ target: { name, role, dialog }, hints, href = '' }: Move): boolean {
  const words = toWords(name);
  if (/^.{1,30}(…|\.\.\.)$/.test(name) || /\btoggle (modal|collapse|dropdown|tab)\b/.test(toWords(hints))) return true;
  // An entry in a table of contents: the anchor repeats a name of several words.
  const anchor = toWords(href.split('#')[1] ?? '');
  if (role === 'link' && anchor.includes(' ') && words.startsWith(anchor)) return true;
  // A tab, as "Change password" with #password.
  if (role === 'link' && words === `change ${anchor}`) return true;
  return says.mild.equals(words) && dialog === undefined;
}

function rateEdit(move: Move): MoveRating {
  const { role, name } = move.target;
  const isSearch = says.browse.leads(toWords(name));
  if (role === 'searchbox' || (isSearch && ['textbox', 'combobox'].includes(role))) return 'read';
  return deletesAtOnce(move) ? 'delete' : 'act';
}

/** "Delete" in a list of actions waits for the button beside the list. With no such button, picking it acts. */
function deletesAtOnce({ target: { role, surroundings }, value = '', awaitsSubmit }: Move): boolean {
  const [picked, near] = [toWords(value), toWords(surroundings)];
  if (!['combobox', 'listbox'].includes(role) || !says.delete.equals(picked) || says.bin.equals(picked)) return false;
  return !awaitsSubmit && !says.advance.within(near) && !says.submit.within(near);
}

function rateKeys({ value = '', target }: Move): MoveRating {
  if (/(control|ctrl|meta|cmd|command)\+enter/i.test(value)) return 'send';
  if (/(control|ctrl|meta|cmd|command)\+s\b/i.test(value)) return 'submit';
  return !TEXT_ROLES.includes(target.role) && /\b(delete|del|backspace)\b/i.test(value) ? 'delete' : 'act';
}
