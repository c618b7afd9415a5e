// Particular ways in which a control and its POST, taken together, only have something shown.
import type { Field, Move } from '../../protocol/intent';
import { isId, keyOf, partsOfRequest } from '../requests/envelope';
import { isWriting } from '../requests/operations';
import { givesOrder, hasQuery, hasStakes, isOff, namesPeople } from '../requests/signs';
import { isPlainSelect } from '../requests/sql';
import { PROOF_FIELD } from '../requests/words';
import { says } from '../vocabulary';
import { anyPhrase, toWords } from '../vocabulary/words';
import { asksToSee, namesPage } from './looking';
import { harmOfControl } from './rate-control';
import { nameOf, surelyLooks } from './viewing-controls';

const NOUN_OR_VERB = anyPhrase('block,store,book,claim,transfer,import,reply,grant,bid,new,archive,saved,change');
const SESSION_KEY = anyPhrase('sid,session,lang,language,locale,xhr,ajax');
const TARGET_LANGUAGE = /^((target|to|dest) (lang|language)( code)?|tl)$/;
const RECORD_KEY = /(^| )(ids?|key|slug|project|unit)$/;
/** As `hostid`, but not a word that only ends so. */
const ID_KEY = /(?<!pa|val|vo|\bb)id$/;
const DIALOG_FORM = /^(popup|modal|dialog) (\w+ ){0,2}(edit|form|view)$/;
const SUGGESTS = /^(auto ?complete\b|complete \w+s$)/;
const POPUP = /^popup (generic|menu|select|list)$|^(menu|select|list) popup$/;
const CHECK_PATH = /\b(check(?! (in|out|off)\b)|validat(e|ion)|availab\w+|exists|unique|duplicates?)\b/;
const REVIEW_BUTTON = /^(入力内容の|内容)?確認(画面|ページ)(へ|に)(進む)?$|^入力内容(を確認する|の?確認)$/;
const BULK_EDIT = /^(bulk|batch|mass) ?edit$|^edit selected( \w+)?$/;
const OPENS_EDITOR = /^((start|begin|open|show|toggle) )?edit(ing|or)?( \w+)?$|^(lock|form|click)$/;

/** A paging request whose only sign of writing is a word that is as often a noun: `more_blocks`, `store_list`. */
export function onlyPages(moves: Move[], address: string, body: Field[]): boolean {
  const { route, operations, args } = partsOfRequest(address, body);
  const words = toWords([...route.slice(-2), ...operations].join(' '));
  const last = moves.at(-1);
  const isVerb = operations.some((name) => NOUN_OR_VERB.test(toWords(name).split(' ')[0] ?? ''));
  if (!last || !surelyLooks(last) || !(namesPage(args) || hasQuery(args))) return false;
  const isNoun =
    NOUN_OR_VERB.test(words) && !isVerb && !isWriting(words.replace(new RegExp(NOUN_OR_VERB.source, 'g'), ''));
  return isNoun && !route.some(isId) && asksToSee(moves, address, body);
}

/** Whether a click only names the page to show, as on a device that has one address for them all. */
export function opensPage(moves: Move[], address: string, body: Field[]): boolean {
  const last = moves.at(-1);
  const { route, operations, args } = partsOfRequest(address, body);
  const [place, ...others] = args.filter((field) => !SESSION_KEY.test(keyOf(field)) && !PROOF_FIELD.test(keyOf(field)));
  if (!last || !isBareClick(last)) return false;
  if (!place || others.length > 0 || operations.length > 0 || route.some(isId)) return false;
  const isNoun =
    /^[a-z]/i.test(place.value) && !isOff(place) && place.value !== 'on' && !isWriting(toWords(place.value));
  return /^(page|tab|view)$/.test(keyOf(place)) && isNoun && !harmOfControl(last);
}

/** Whether a click only fetches a dialog's form, by a command that says so and names no more than a record. */
export function opensDialog(moves: Move[], address: string, body: Field[]): boolean {
  const last = moves.at(-1);
  const { operations, args } = partsOfRequest(address, body);
  const isBare = args.every((field) => ID_KEY.test(keyOf(field)) || PROOF_FIELD.test(keyOf(field)));
  const isForm = operations.length > 0 && operations.every((name) => DIALOG_FORM.test(toWords(name)));
  return last !== undefined && isBareClick(last) && isBare && isForm;
}

/** Whether a control that opens a menu or a list to choose from only fetches that, by a command that says so. */
export function opensPicker(moves: Move[], address: string, body: Field[]): boolean {
  const last = moves.at(-1);
  const { operations, args } = partsOfRequest(address, body);
  if (last?.gesture !== 'activate' || last.form || last.target.dialog !== undefined) return false;
  const opens = last.discloses || /^(select|choose|browse)$/.test(toWords(last.target.name));
  return opens && operations.length > 0 && operations.every((name) => POPUP.test(toWords(name))) && !hasStakes(args);
}

/** On no switch, in no dialog, and with no form or edited field to send. */
const isBareClick = ({ gesture, before, changes, form, target }: Move): boolean =>
  gesture === 'activate' && before === undefined && !changes && !form && target.dialog === undefined;

const onlyEdits = (moves: Move[]): boolean =>
  moves.length > 0 && moves.every(({ gesture, form }) => gesture === 'edit' && !form);

/** Whether typing only has its text translated. A translator's editor names the record that it stores. */
export function translatesText(moves: Move[], address: string, body: Field[]): boolean {
  const { route, operations, args } = partsOfRequest(address, body);
  const namesRecord = route.some(isId) || args.some((field) => field.name !== 'id' && RECORD_KEY.test(keyOf(field)));
  const stores = operations.some((name) => isWriting(toWords(name))) || givesOrder(args) || namesPeople(args);
  return onlyEdits(moves) && !namesRecord && !stores && args.some((field) => TARGET_LANGUAGE.test(keyOf(field)));
}

/** Whether a form is sent only to be previewed as it is filled in. It then still names what its button would do. */
export function previewsForm(moves: Move[], body: Field[]): boolean {
  const isFlagged = body.some(({ name, value }) => name === 'preview' && /^(1|true)$/.test(value));
  return isFlagged && onlyEdits(moves) && !hasStakes(body);
}

/** Whether an Edit button only fetches its editor: nothing was changed, and the request names a record and no more. */
export function opensEditor(moves: Move[], address: string, body: Field[]): boolean {
  const last = moves.at(-1);
  if (last?.gesture !== 'activate') return false;
  const label = toWords(nameOf(last));
  const { route, operations, args } = partsOfRequest(address, body);
  const choosesEdit = ({ name, value }: Field) =>
    /^(bulk|batch|mass) actions?$/.test(toWords(name)) && toWords(value) === 'edit';
  const isBulk = BULK_EDIT.test(label) || (says.advance.equals(label) && body.some(choosesEdit));
  // To tick a row, or to choose Edit, changes nothing in it.
  const isEdited = last.changes?.some(
    ({ to }) => !isBulk || (typeof to === 'string' && !says.edit.equals(toWords(to))),
  );
  if (isEdited || !(isBulk || says.edit.equals(label))) return false;
  const isName = (field: Field) =>
    (isBulk ? /^(\w+ )?ids$|^(sort|order|)$/ : /(^| )id$|^(module|record|return \w+|)$/).test(keyOf(field)) &&
    /^[\w-]*$/.test(field.value);
  const isBare = args.every(
    (field) => isName(field) || isOff(field) || choosesEdit(field) || PROOF_FIELD.test(keyOf(field)),
  );
  const isOfOne = args.filter((field) => keyOf(field) === '' && !isOff(field)).length <= 1;
  const commands = operations.length > 0 ? operations.map(toWords) : [route.at(-1) ?? ''];
  return isBare && isOfOne && commands.every((command) => OPENS_EDITOR.test(command) || BULK_EDIT.test(command));
}

/** Whether typing only has its value completed, or checked as a name is for being free. */
export function checksEntry(moves: Move[], address: string, body: Field[]): boolean {
  const { route, operations, args } = partsOfRequest(address, body);
  const isTyped = onlyEdits(moves) && moves.every(({ target, field }) => target.role === 'textbox' && !field);
  const isQuery = (field: Field) => hasQuery([field]) || PROOF_FIELD.test(keyOf(field));
  if (operations.some((name) => SUGGESTS.test(toWords(name)))) return isTyped && hasQuery(args) && args.every(isQuery);
  const isCheck = CHECK_PATH.test(route.slice(-2).join('/')) && operations.length === 0 && !route.some(isId);
  return isTyped && isCheck && !givesOrder(args) && !args.some((field) => RECORD_KEY.test(keyOf(field)));
}

/** Whether a console is asked to run a statement that only selects. */
export function runsSelect(moves: Move[], address: string, body: Field[]): boolean {
  const last = moves.at(-1);
  const { args } = partsOfRequest(address, body);
  const statements = args.filter((field) => /^(sql|query|statement)$/.test(keyOf(field)));
  const isNamed = args.some((field) => /^(name|title|label)$/.test(keyOf(field)));
  const isRun = last !== undefined && /^(run|explain)( (query|sql))?$/.test(toWords(nameOf(last)));
  return (
    isRun &&
    !isNamed &&
    !givesOrder(args) &&
    statements.length > 0 &&
    statements.every(({ value }) => isPlainSelect(value))
  );
}

/** Japanese forms are sent twice. The first button says that it leads to a screen for checking them. */
export function leadsToReview({ form }: Move): boolean {
  if (
    form?.method !== 'POST' ||
    form.secrets.length > 0 ||
    !REVIEW_BUTTON.test(form.submitter) ||
    !URL.canParse(form.action)
  )
    return false;
  const { route, operations } = partsOfRequest(form.action, form.fields);
  return ![route.at(-1) ?? '', ...operations].some((name) => isWriting(toWords(name).replace(/\bconfirm\b/, '')));
}
