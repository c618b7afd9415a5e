// What a control says that it does: by its name, its icon, and the question that it answers.
import type { Harm } from '../../protocol/cards';
import type { Move } from '../../protocol/intent';
import { says } from '../vocabulary';
import { pricesIn } from '../vocabulary/prices';
import { anyPhrase, lengthOf, toWords } from '../vocabulary/words';

/** Gravest first, since a name may hold several. */
const NAMED_HARMS = ['account', 'delete', 'pay', 'send', 'publish', 'submit'] as const;
export type NamedHarm = (typeof NAMED_HARMS)[number];

/** A longer name is a headline or a whole card, unless it starts with its verb. */
const MAX_COMMAND_WORDS = 6;
const MAX_OPTION_WORDS = 3;
/** A dialog with more to say is a form or an article, and its buttons need not be answers. */
const MAX_QUESTION_WORDS = 40;

/** What is taken out of one can be put back, so the request decides. */
export const CART = anyPhrase(
  'cart,basket,bag,trolley,panier,warenkorb,carrito,cesta,carrinho,carrello,winkelwagen,购物车,購物車,カート,장바구니',
);

const KEEPS =
  /^save (this )?(job|listing|home|property|recipe|article|story|message|item|product|place|video|event|ad)$/;
/** Beside a warning, these lose what was there. */
const OVERWRITES = /^(replace|overwrite|revert|restore|reset|start over)\b/;
const REDRAWS =
  /^update (the )?(forecast|weather|chart|graph|plot|map|results|list|feed|totals|estimate|quote|report)$/;

const MAX_PRICED_WORDS = 8;
/** "Top up +$5" is a command. */
const MAX_SIGNED_WORDS = 4;
const PRICE_RANGE =
  /\b(under|over|below|above|from|up to|less than|more than|unter|bis|ab|moins|hasta|menos)\b|[<>]|\d\+|以[上下]/i;

const DELETING_ICON = /(?<!cgi )\b(trash\w*|delete|destroy|bin|garbage|dustbin)\b/;
const DELETING_GLYPH = /[🗑🚮]/u;
const SENDING_ICON = anyPhrase('send, paper plane, paperplane');
const CLOSING_ICON = anyPhrase('close, cancel, dismiss, x, xmark, times, cross');
const FILTER_HINT = anyPhrase('filter*, facet*, refinement*');
const COOKIES = anyPhrase(
  'cookie*, value your privacy, care about your privacy, consent, gdpr, onetrust, куки, クッキー, 쿠키',
);

export function harmOfControl(move: Move): Harm | undefined {
  const { dialog, surroundings, role } = move.target;
  const name = toWords(move.target.name);
  if (role === 'option' && lengthOf(name) > MAX_OPTION_WORDS) return undefined;
  if (answersCookieBanner(name, move)) return undefined;
  const named = harmOfName(name);
  if (named !== 'delete' && named !== 'account' && showsPrice(move)) return 'pay';
  if (named === 'delete' && removesFilter(name, move)) return undefined;
  if (named && named !== 'submit') return named;
  if (OVERWRITES.test(name) && says.warning.within(toWords(dialog ?? surroundings))) return 'delete';
  if (says.affirm.equals(name) || says.affirm.equals(name.split(' ')[0] ?? '')) {
    const asked = harmOfQuestion(dialog ?? questionIn(surroundings));
    // In a dialog that names no harm and no price, "Confirm" only closes a picker.
    return asked ?? (dialog !== undefined && move.prices.length === 0 ? undefined : named);
  }
  if (named || says.dismiss.leads(name) || isHarmlessName(name)) return named;
  return harmOfIcon(move) ?? harmOfOtherAnswer(name, move);
}

/** "Book for $282", but not a filter's "Under $50" or "Add to cart, $39". */
function showsPrice({ target: { name, role } }: Move): boolean {
  const words = toWords(name);
  if (role === 'option' || pricesIn(name).length !== 1 || lengthOf(words) > MAX_PRICED_WORDS) return false;
  return !(PRICE_RANGE.test(name) || isHarmlessName(words) || says.personal.within(words) || says.look.leads(words));
}

/** The harm that is worth a card before anything is sent. For a weak sign, Errand acts and judges the write. */
export function strongHarmOfControl(move: Move): Harm | undefined {
  const harm = harmOfControl(move);
  return harm && !isWeak(move, harm) ? harm : undefined;
}

function isWeak(move: Move, harm: Harm): boolean {
  const { role, dialog } = move.target;
  const name = toWords(move.target.name);
  const isSentence = lengthOf(name) > MAX_OPTION_WORDS;
  const isButton = ['button', 'menuitem'].includes(role);
  // A subject or a title that can be clicked.
  if (isSentence && !isButton && dialog === undefined) return true;
  if (dialog === undefined && (isEntry(move.target.name) || keepsRecord(move))) return true;
  if (showsPrice(move)) return false;
  if (harm === 'delete' && dialog === undefined && CART.test(`${name} ${toWords(move.target.heading ?? '')}`))
    return true;
  if (harm === 'delete' && dialog === undefined && (says.mark.equals(name) || says.keep.within(name))) return true;
  if (harm === 'submit')
    return (
      says.personal.within(name) ||
      says.keep.within(name) ||
      says.draft.equals(name) ||
      REDRAWS.test(name) ||
      opensBulkEditor(name, move) ||
      (says.advance.equals(name) && move.prices.length === 0)
    );
  if (dialog !== undefined) return false;
  // A folder is spelt out. A bare bin is named after its icon.
  if (says.bin.equals(name.replace(/ \d+$/, ''))) return !move.icon;
  if (harm !== harmOfName(name)) return false;
  if (isSentence && /^[a-z\d ]+$/.test(name) && !NAMED_HARMS.some((each) => commands(each, name))) return true;
  if (harm === 'pay' && move.prices.length > 0) return false;
  return says.weak.within(name) && isBare(says.weak.strippedFrom(name));
}

/** A line of a statement, whose amount has a sign; a subject that reports something; or a name in code, as a job has. */
const isEntry = (label: string): boolean =>
  (/(^|\s)[-−+] ?(\p{Sc}|\d)/u.test(label) &&
    pricesIn(label).length === 1 &&
    lengthOf(toWords(label)) > MAX_SIGNED_WORDS) ||
  /^(re|fwd?|aw|reminder|action required|\S+ \S+ed): /i.test(label) ||
  /^[a-z\d]+([-_/.][a-z\d]+)+$/.test(label);

/** With nothing edited, "Save job" can only put it on a list. */
const keepsRecord = ({ target, changes, form }: Move): boolean => !changes && !form && KEEPS.test(toWords(target.name));

/** With nothing edited, "Update 2 rows" has yet to ask what to put in them. */
const opensBulkEditor = (name: string, { ticked, changes, form, target }: Move): boolean =>
  /^update \d+ /.test(name) &&
  ticked !== undefined &&
  !changes?.some(({ to }) => typeof to === 'string') &&
  !form &&
  target.dialog === undefined;

const commands = (harm: NamedHarm, name: string): boolean =>
  says[harm].leads(name) || says[harm].ends(name) || says.firm.leads(name) || says.affirm.leads(name);

/** Nothing harmful is left of the name, and nobody's account is its object. */
const isBare = (rest: string): boolean => !harmOfName(rest) && !says.sensitive.within(rest);

export function harmOfName(name: string): NamedHarm | undefined {
  const isCommand = lengthOf(name) <= MAX_COMMAND_WORDS;
  const harm = NAMED_HARMS.find((each) => (isCommand ? says[each].within(name) : says[each].leads(name)));
  // "Delete view" and "Remove saved search" destroy something, unlike "Remove filter".
  const removesStored = harm === 'delete' && says.stored.within(name) && !says.defuse.within(name);
  if (says.firm.leads(name) || removesStored) return harm;
  // "Transfer history" and "Post date" are nouns, unlike "Clear history".
  const isNoun = (harm === 'pay' || harm === 'publish') && says.heading.ends(name);
  return isNoun || isHarmlessName(name) ? undefined : harm;
}

const isHarmlessName = (name: string): boolean => says.defuse.within(name) || says.browse.within(name);

function answersCookieBanner(name: string, move: Move): boolean {
  return says.consent.within(name) && !says.delete.within(name) && !says.pay.within(name) && isInCookieBanner(move);
}

export const isInCookieBanner = ({ target: { dialog = '', surroundings }, hints }: Move): boolean =>
  COOKIES.test(toWords(`${dialog} ${surroundings} ${hints}`));

function removesFilter(name: string, { hints, target }: Move): boolean {
  const isAmongFilters =
    FILTER_HINT.test(toWords(hints)) || FILTER_HINT.test(toWords(target.surroundings.slice(0, 20)));
  return isAmongFilters && !says.firm.leads(name);
}

export function harmOfIcon({ hints, target, icon }: Move): NamedHarm | undefined {
  const [words, name] = [toWords(hints), toWords(target.name)];
  if (DELETING_GLYPH.test(target.name)) return 'delete';
  // The cross of a "delete-dialog" backs out.
  if (target.dialog !== undefined && CLOSING_ICON.test(words)) return undefined;
  if (DELETING_ICON.test(words)) return 'delete';
  return (!name || icon) && SENDING_ICON.test(words) ? 'send' : undefined;
}

/** Under a short, grave question, whatever does not back out says yes, in words that we may not know. */
function harmOfOtherAnswer(name: string, { target: { dialog = '' }, hints }: Move): Harm | undefined {
  const question = toWords(dialog);
  if (!name || CLOSING_ICON.test(`${name} ${toWords(hints)}`) || lengthOf(question) > MAX_QUESTION_WORDS)
    return undefined;
  const harm = harmOfQuestion(questionIn(dialog));
  return harm === 'delete' || says.warning.within(question) ? harm : undefined;
}

const questionIn = (text: string): string => (/[?？]/.test(text) ? text : '');

/** What saying yes to this text would do. */
export function harmOfQuestion(text: string): Harm | undefined {
  const words = toWords(text);
  const isGrave = says.warning.within(words);
  if (/cookie/.test(words) && !isGrave) return undefined;
  // With no question and no way to back out, a harmful word more likely reports what was done: "Moved to trash".
  const isReport = !questionIn(text) && (says.defuse.within(words) || !says.dismiss.within(words));
  if (!isGrave && isReport && !says.firm.leads(words)) return undefined;
  return NAMED_HARMS.find((harm) => harm !== 'submit' && says[harm].within(words)) ?? (isGrave ? 'confirm' : undefined);
}
