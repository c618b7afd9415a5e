// When a step is the same thing as one that the user has already approved.
import { type CallRecord, movesOf } from '../journal/call-records';
import { detailsOf, writesOf } from '../journal/outcomes';
import { endpointOf, withoutFragment } from '../lib/addresses';
import type { Harm } from '../protocol/cards';
import type { Write } from '../protocol/details';
import type { Field, FormFacts, Intent, Move, PageRequest } from '../protocol/intent';
import { harmOfQuestion } from './controls/rate-control';
import { destinationOf } from './controls/rate-move';
import { queryOf } from './requests/body';
import { keyOf, payloadOf } from './requests/envelope';
import { givesOrder, hasStakes, namesPeople } from './requests/signs';
import { harmOfUrl } from './requests/url';
import { COMMAND_PARAMETER } from './requests/url-words';
import { siteOf } from './sites/sites';
import { says } from './vocabulary';
import { EVERYTHING } from './vocabulary/everything';
import { anyPhrase, lengthOf, toWords } from './vocabulary/words';

export const CONFIRMABLE_HARMS = ['delete', 'publish', 'upload', 'send', 'account', 'submit'] as const;
export type ConfirmableHarm = (typeof CONFIRMABLE_HARMS)[number];

const MAX_ANSWER_WORDS = 7;
const QUESTION_ADDRESS = /\/(form|dialog|modal)\/?$/;
const RECORD_ID = /^(\d+|[\da-f]{8}-[\da-f-]{27})$/;
const STEP = /^_?(step|stage)$/i;
const DELIVERY = anyPhrase('messages,send,comments,replies,chat,publish');

/**
 * Whether `intent` only answers the question that an action led to, which was approved for `approved`. That action has
 * sent nothing, and the answer is in a question that it raised, or on the page that it linked to. Or it sent a form,
 * which the server has handed back to be sent again.
 */
export function confirms(intent: Intent, harms: Harm[], earlier: CallRecord, approved: ConfirmableHarm): boolean {
  const [answer, another] = intent.kind === 'act' ? intent.moves : [];
  const pressed = movesOf(earlier).at(-1);
  if (!answer || another || answer.form?.secrets.length) return false;
  const isInPlace = pressed !== undefined && asksInPlace(pressed, answer);
  const wasOffered = isOfferedAnswer(answer, earlier);
  if (answer.target.inRow && !isInPlace && !wasOffered) return false;
  // That a save cannot be undone is news.
  const warnsOfMore = approved === 'submit' && !(wasOffered && onlyDoubts(answer));
  if (!harms.every((harm) => [approved, 'submit'].includes(harm) || (harm === 'confirm' && !warnsOfMore))) return false;
  // Opening an address that looks like a delete is reported as a write.
  const isSent = ({ method, url }: Write) =>
    method !== 'GET' || !(url === endpointOf(answer.url) || QUESTION_ADDRESS.test(url));
  const isHandedBack = approved === 'delete' && sendsAgain(answer.form, pressed?.form);
  if (earlier.result?.status !== 'ok' || earlier.holds.length > 0) return false;
  if (!isHandedBack && writesOf(earlier).some(isSent)) return false;
  const name = toWords(answer.target.name);
  const saysYes = isInPlace || says.affirm.leads(name) || says[approved].within(name);
  if (!saysYes || lengthOf(name) > MAX_ANSWER_WORDS || EVERYTHING.test(name)) return false;

  const first = earlier.decisions[0]?.intent;
  const opened = first?.kind === 'navigate' ? first.url : pressed && destinationOf(pressed);
  const { dialog, surroundings, heading = '' } = answer.target;
  // A price that was not on the first card is news, such as a cancellation fee.
  if (answer.prices.some((price) => !pressed?.prices.includes(price))) return false;
  if (pressed && widens(dialog ?? '', pressed, approved)) return false;
  if (isHandedBack || wasOffered || (approved === 'delete' && (isInPlace || ledToQuestion(earlier, answer))))
    return true;
  if (approved !== 'delete' && approved !== 'publish') return false;
  // A dialog that a Publish button opens may hold choices that no card has shown, unless it only asks again.
  const asksAgain =
    says.warning.within(toWords(dialog ?? surroundings)) || (says.affirm.leads(name) && says[approved].within(name));
  const isSamePage = pressed !== undefined && withoutBareHash(pressed.url) === withoutBareHash(answer.url);
  if (isSamePage && approved !== 'delete') return asksAgain;
  if (isSamePage && dialog !== undefined) return pressed.target.dialog === undefined;
  if (!opened || withoutFragment(opened) !== withoutFragment(answer.url)) return false;
  const wasAsked = asksAgain || detailsOf(earlier.result.details, 'question').length > 0;
  if (approved !== 'delete') return wasAsked && (answer.form?.fields.every(({ hidden }) => hidden) ?? false);
  const text = `${heading} ${dialog ?? surroundings}`;
  const postsBack = [withoutFragment(answer.url), endpointOf(answer.url)].includes(answer.form?.action ?? '');
  return postsBack || /[?？]/.test(text) || says.warning.within(toWords(text));
}

/** An answer that says no more than "OK" raises no card, and so its write is held. Whether that is the approved one. */
export function sendsConfirmed(
  harms: Harm[],
  record: CallRecord,
  earlier: CallRecord,
  approved: ConfirmableHarm,
): boolean {
  const moves = movesOf(record);
  const isFirst = record.decisions.every(({ risk }) => risk !== 'destructive');
  const mayBeUnnamed = moves.every((move) => isOfferedAnswer(move, earlier));
  const isThatHarm = harms.every((harm) => harm === approved || (harm === 'write' && mayBeUnnamed));
  return isFirst && isThatHarm && confirms({ kind: 'act', moves }, [], earlier, approved);
}

/** "All its tasks go too" only explains a delete, but "Delete all 240 notes?" is more than a card for one has shown. */
function widens(question: string, { target, ticked }: Move, approved: ConfirmableHarm): boolean {
  const words = toWords(question);
  if (!EVERYTHING.test(words) || EVERYTHING.test(toWords(target.name))) return false;
  const count = new RegExp(`${EVERYTHING.source} (\\d+)`).exec(words)?.at(-1);
  return approved !== 'delete' || (count !== undefined && Number(count) !== ticked?.count);
}

const onlyDoubts = ({ target: { dialog, surroundings } }: Move): boolean =>
  !says.warning.within(toWords(dialog ?? surroundings).replace('are you sure', ''));

const isOfferedAnswer = ({ gesture, target }: Move, earlier: CallRecord): boolean =>
  gesture === 'activate' && detailsOf(earlier.result?.details, 'question').some(({ answer }) => answer === target.ref);

/** Whether `intent` only sends the files whose upload was approved, to the site that the card named. */
export function sendsChosenFiles(intent: Intent, harms: Harm[], earlier: CallRecord): boolean {
  const [press, another] = intent.kind === 'act' ? intent.moves : [];
  const choice = movesOf(earlier).at(-1);
  if (!press?.form || another || choice?.gesture !== 'upload' || choice.url !== press.url) return false;
  // A call that is still running has no result yet.
  if ((earlier.result?.status ?? 'ok') !== 'ok' || earlier.holds.length + writesOf(earlier).length > 0) return false;
  const { action, fields, submitter } = press.form;
  const entered = fields.filter(({ hidden, value }) => !hidden && value !== '');
  return (
    says.upload.equals(toWords(submitter)) &&
    harms.every((harm) => harm === 'publish' || harm === 'submit') &&
    siteOf(action) === siteOf(press.url) &&
    press.prices.length === 0 &&
    entered.length > 0 &&
    entered.every(({ value }) => value === choice.value)
  );
}

/** As `/users/bulk_delete.php`, which would be no command by itself. */
export const isDeletePage = (url: string): boolean =>
  harmOfUrl(url) === 'delete' || /\bdelete( php| aspx)?$/.test(toWords(endpointOf(url)));

/** A press led, also by a redirect or a script, to the page that the answer is on, and that page does nothing but ask. */
function ledToQuestion(earlier: CallRecord, { url, form }: Move): boolean {
  const { details } = earlier.result ?? {};
  const { gesture, ticked, form: sent } = movesOf(earlier).at(-1) ?? {};
  // The card of a script's button shows the ticked rows but not their ids, so they are counted.
  const ids = new Set(form?.fields.map(({ value }) => value).filter((value) => /^[a-z_-]{0,12}\d+$/i.test(value)));
  const isForTicked =
    !sent && ticked !== undefined && form?.fields.every(({ hidden }) => hidden) === true && ids.size === ticked.count;
  return (
    gesture === 'activate' &&
    (isDeletePage(url) || isForTicked) &&
    detailsOf(details, 'navigation').some((load) => load.url === url) &&
    detailsOf(details, 'question').length > 0 &&
    endpointOf(form?.action ?? '') === endpointOf(url)
  );
}

/** "Delete" has turned into "Confirm?", with the same words around it. Rows that look alike could be any record. */
function asksInPlace(pressed: Move, answer: Move): boolean {
  const restOf = ({ target }: Move) => toWords(target.surroundings.replace(target.name, ''));
  const isQuestion = says.affirm.leads(toWords(answer.target.name)) || /[?？]$/.test(answer.target.name);
  const isBeside = restOf(pressed) !== '' && restOf(answer).replace(/ (cancel|no)$/, '') === restOf(pressed);
  return isQuestion && isBeside && pressed.url === answer.url && pressed.target.dialog === answer.target.dialog;
}

/** A question asks for a name or a word of its own to be typed. */
export function typesToConfirm({ gesture, target: { role, dialog, surroundings }, value }: Move): boolean {
  return gesture === 'edit' && role === 'textbox' && Boolean(value && (dialog ?? surroundings).includes(value));
}

/** As against a control in a dialog that is an editor or a menu, which may still lead to a question. */
export function answersDialog({ target: { dialog = '' } }: Move): boolean {
  const questions = dialog.split(/(?<=[.!?]\s|[。？])/).filter((sentence) => /[?？]/.test(sentence));
  return says.warning.within(toWords(dialog)) || questions.some(harmOfQuestion);
}

/** A link that only opens a dialog may leave its `#` in the address. */
const withoutBareHash = (url: string): string => url.replace(/#!?$/, '');

/**
 * The second form has nothing to fill in, goes where the first went, and names no record that the first did not. It has
 * rows that were ticked there, or all that was entered.
 */
export function sendsAgain(second: FormFacts | undefined, first: FormFacts | undefined): boolean {
  if (!first || !second || endpointOf(first.action) !== endpointOf(second.action)) return false;
  const records = second.fields.filter(({ value }) => RECORD_ID.test(value));
  const asSent = ({ name, value }: Field) => first.fields.find((field) => field.name === name && field.value === value);
  const wasTicked = (field: Field) => asSent(field) !== undefined && !asSent(field)?.hidden;
  const isFlag = ({ name, value }: Field) => STEP.test(name) || (value === '1' && /confirm|sure|^post$/i.test(name));
  // A list of commands is known by its label, and comes back as its code. The second form's own rating judges that.
  const isAltered = (field: Field) =>
    !COMMAND_PARAMETER.test(field.name) &&
    first.fields.some(({ name, hidden }) => name === field.name && !hidden) &&
    !asSent(field) &&
    !isFlag(field);
  const entered = first.fields.filter(({ hidden, value }) => !hidden && value !== '');
  const isKept = ({ name, value }: Field) =>
    second.fields.some((field) => field.name === name && field.value === value);
  return (
    second.fields.every(({ hidden }) => hidden) &&
    (records.some(wasTicked) || (entered.length > 0 && entered.every(isKept))) &&
    records.every((field) => asSent(field) || isFlag(field)) &&
    !second.fields.some(isAltered)
  );
}

/** Names the document that a request saves, if it is a plain save that typing set off. */
export function autosavedBy(intent: Intent, cause: Move[]): string | undefined {
  if (intent.kind !== 'request') return undefined;
  const { method, url, fields } = intent.request;
  if (cause.length === 0 || !cause.every(isTyping) || ['GET', 'DELETE'].includes(method) || !URL.canParse(url))
    return undefined;
  const { operations, args } = payloadOf(fields);
  const setsAccount = args.some((field) => /e ?mail|phone|status/.test(keyOf(field)) && field.value !== 'draft');
  if (setsAccount || hasStakes(args) || namesPeople(args) || givesOrder(args)) return undefined;
  const address = new URL(url);
  const words = toWords([address.pathname.replace(/.*\//, ''), ...operations].join(' '));
  if (!['PUT', 'PATCH'].includes(method) && DELIVERY.test(words)) return undefined;
  const query = queryOf(address);
  const ids = [...query, ...args].filter((field) => DOCUMENT_KEY.test(keyOf(field)) && !isRpcId(field.name, fields));
  // A whole page shares one socket. Where a frame names no document, each field counts as one.
  const names =
    method === 'WEBSOCKET' && ids.length === 0 ? cause.map(({ target }) => target.name) : ids.map(({ value }) => value);
  // An editor's frame has the same address for every document, but the page that saves it does not.
  return JSON.stringify([method, endpointOf(url), intent.url, cause[0]?.url, operations, names]);
}

const DOCUMENT_KEY =
  /^((doc|document|note|page|post|file|item|record|object|element|widget) )?(ids?|uuid|key|slug|path)$/;

/** JSON-RPC numbers each call. */
const isRpcId = (name: string, fields: PageRequest['fields']): boolean =>
  name === 'id' && fields.some((field) => field.name === 'jsonrpc');

const isTyping = ({ gesture, target, field }: Move): boolean =>
  gesture === 'edit' && target.role === 'textbox' && field !== 'secret';
