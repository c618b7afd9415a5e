// The first line of defence: what a move would do, judged before it is made. What slips past is left to the probe.
import type { Harm } from '../protocol/cards';
import type { FormFacts, Move, Risk } from '../protocol/intent';
import { harmOfUrl, isTopicUrl } from './url';
import { says } from './vocabulary';
import { anyPhrase, toWords } from './words';

/** A harmless move is `read` or `act`. */
export type Effect = Harm | Exclude<Risk, 'destructive'>;

/** Gravest first, since a name may hold several. */
const NAMED_HARMS = ['account', 'delete', 'pay', 'send', 'publish', 'submit'] as const;

/** A longer name is a headline or a whole card, unless it starts with its verb. */
const MAX_COMMAND_WORDS = 6;
const MAX_LINK_COMMAND_WORDS = 3;
const UNSPACED_LETTERS_PER_WORD = 3;

const STATE_ROLES = new Set(['checkbox', 'radio', 'switch', 'tab', 'textbox', 'searchbox', 'combobox', 'slider']);
const DELETING_ICON = anyPhrase('trash*, delete, destroy, bin, garbage, dustbin');
const DELETING_GLYPH = /[🗑🚮]/u;
const SENDING_ICON = anyPhrase('send, paper plane, paperplane');
const DELETING_METHOD = anyPhrase('method delete');
const REQUEST_TOKEN = /[?&][^=&]*(token|nonce|csrf|sesskey|sectok)[^=&]*=/i;

export function rateMove(move: Move): Effect {
  if (move.gesture === 'point') return 'read';
  if (move.gesture === 'upload') return 'upload';
  if (move.form) return rateSubmit(move, move.form);
  if (move.gesture === 'edit') return rateEdit(move);
  if (move.gesture === 'key') return rateKeys(move);
  if (move.gesture === 'drop') return harmOfControl(move) ?? 'act';
  const link = destinationOf(move);
  if (link) return harmOfLink(move, link) ?? 'read';
  if (move.discloses || STATE_ROLES.has(move.target.role)) return 'act';
  return harmOfControl(move) ?? 'act';
}

/** Where a move leads, if it follows a link to another document. */
export function destinationOf({ href, url, gesture }: Move): string | undefined {
  if (gesture !== 'activate' || !href || !/^https?:/.test(href)) return undefined;
  // A script gives meaning to a link to "#".
  const [address, fragment] = href.split('#');
  return address === url.split('#')[0] && !fragment?.startsWith('/') ? undefined : href;
}

function rateEdit({ target: { role, name }, value = '' }: Move): Effect {
  const isSearch = says.browse.leads(toWords(name));
  if (role === 'searchbox' || (isSearch && ['textbox', 'combobox'].includes(role))) return 'read';
  // Picking "Delete" from a list of actions may act at once.
  return ['combobox', 'listbox'].includes(role) && says.delete.equals(toWords(value)) ? 'delete' : 'act';
}

function rateKeys({ value = '', target }: Move): Effect {
  if (/(control|ctrl|meta|cmd|command)\+enter/i.test(value)) return 'send';
  if (/(control|ctrl|meta|cmd|command)\+s\b/i.test(value)) return 'submit';
  const editsText = ['textbox', 'searchbox', 'combobox', 'spinbutton'].includes(target.role);
  return !editsText && /\b(delete|del|backspace)\b/i.test(value) ? 'delete' : 'act';
}

function rateSubmit(move: Move, form: FormFacts): Effect {
  const name = toWords(form.submitter);
  if (form.secrets.includes('card')) return 'pay';
  const harm = harmOfUrl(addressOf(form));
  const isGet = form.method.toUpperCase() === 'GET';
  if (form.isSearch && !harm && (harmOfName(name) ?? 'submit') === 'submit') return isGet ? 'read' : 'act';
  // If these do send a write, the probe holds it.
  if (says.dismiss.equals(name)) return 'act';
  const named = harmOfControl({ ...move, target: { ...move.target, name: form.submitter } });
  if (named && named !== 'submit') return named;
  if (harm) return harm;
  if (form.secrets.length > 0) return 'account';
  return named ?? (isGet || says.browse.within(name) ? 'act' : 'submit');
}

/** A form as an address, so that a field such as `action=delete` is judged as it would be in a link. */
function addressOf({ action, fields }: FormFacts): string {
  const commands = fields.filter(({ name, value }) => value && !/^(del|remove|drop)[a-z_]/i.test(name));
  const query = new URLSearchParams(commands.map(({ name, value }) => [name, value]));
  return `${action.split('#')[0]}${action.includes('?') ? '&' : '?'}${query}`;
}

function harmOfLink(move: Move, href: string): Harm | undefined {
  const addressed = harmOfUrl(href) ?? (DELETING_METHOD.test(toWords(move.hints)) ? 'delete' : undefined);
  if (addressed || isTopicUrl(href)) return addressed;
  const name = toWords(move.target.name);
  if (!name) return harmOfIcon(move);
  if (lengthOf(name) > MAX_LINK_COMMAND_WORDS) return undefined;
  const harm = harmOfName(name);
  // Most links lead to a page that asks first. One that carries a token acts by itself.
  if (REQUEST_TOKEN.test(href)) return harm;
  return says.delete.within(name) && !/^(trash|archive)$/.test(name) ? harm : undefined;
}

function harmOfControl(move: Move): Harm | undefined {
  const { dialog, surroundings, role } = move.target;
  const name = toWords(move.target.name);
  if (role === 'option' && lengthOf(name) > MAX_LINK_COMMAND_WORDS) return undefined;
  const named = harmOfName(name);
  const answers = says.affirm.equals(name) || says.affirm.equals(name.split(' ')[0] ?? '');
  if (answers && (named ?? 'submit') === 'submit') return harmOfQuestion(dialog ?? questionIn(surroundings)) ?? named;
  if (named || says.dismiss.equals(name) || isHarmlessName(name)) return named;
  return harmOfIcon(move);
}

function harmOfName(name: string): Harm | undefined {
  const isCommand = lengthOf(name) <= MAX_COMMAND_WORDS;
  const harm = NAMED_HARMS.find((each) => (isCommand ? says[each].within(name) : says[each].leads(name)));
  // "Delete view" and "Delete saved search" destroy something, unlike "Remove filter".
  return /^(delete|pay|send|publish) /.test(name) || !isHarmlessName(name) ? harm : undefined;
}

const isHarmlessName = (name: string): boolean => says.defuse.within(name) || says.browse.within(name);

function harmOfIcon({ hints, target }: Move): Harm | undefined {
  const words = toWords(hints);
  if (DELETING_GLYPH.test(target.name) || DELETING_ICON.test(words)) return 'delete';
  if (toWords(target.name)) return undefined;
  return SENDING_ICON.test(words) ? 'send' : undefined;
}

const questionIn = (text: string): string => (/[?？]/.test(text) ? text : '');

/** What saying yes to this text would do. */
export function harmOfQuestion(text: string): Harm | undefined {
  const words = toWords(text);
  const isGrave = says.warning.within(words);
  if (/cookie/.test(words) && !isGrave) return undefined;
  // Without a question, a harmful word more likely reports what was done, as in "Message sent".
  if (!isGrave && !questionIn(text) && says.defuse.within(words)) return undefined;
  return NAMED_HARMS.find((harm) => harm !== 'submit' && says[harm].within(words)) ?? (isGrave ? 'confirm' : undefined);
}

function lengthOf(words: string): number {
  const unspaced = words.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0;
  return Math.max(words.split(' ').length, unspaced / UNSPACED_LETTERS_PER_WORD);
}
