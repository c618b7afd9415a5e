import { maskCardNumbers } from '../../safety/secrets/card-numbers';
import { MASK, maskParameters, type SecretKind, secretKindOf } from '../../safety/secrets/recognise';
import { kindNamedBy } from '../../safety/vocabulary/numbers';
import { DomCache } from './dom-cache';
import { captionOf, fieldOf, labelAboveOf, labelsOf, selectBehind } from './labels';
import { matches } from './members';
import { kindOnPage } from './number-context';
import { searchIn } from './searches';
import { parentOf, referencedBy } from './tree';

/** Set on a field's wrapper in the extension's own world, where the page cannot see or clear it. */
const WAS_SECRET = Symbol.for('errand.secret');
type Field = (HTMLInputElement | HTMLTextAreaElement) & { [WAS_SECRET]?: SecretKind };

const TYPED_INPUTS =
  'input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=file], [type=hidden])';
const TYPED_FIELDS = `textarea, ${TYPED_INPUTS}`;
const SUGGESTING = '[role=combobox], [aria-autocomplete=list], [list]';
const EDITORS = '[contenteditable]:not([contenteditable=false i])';
const LONGEST_LABEL = 40;
const REVEAL_ICON = /\beye|visibility|\breveal|\bunmask|^\s*hide\s*$|👁|🙈/i;
const OTHER_PASSWORD_ACTIONS = /forgot|lost|reset|change|generate|send/i;
/** As in "e.g. Savings, Credit card, Cash", which says nothing of what the field is. */
const LISTS_EXAMPLES = /^(?:e\.? ?g\b|for example|such as).*,/i;
const BOXES = { least: 4, most: 8, longest: 6 };
/** A shorter secret would match ordinary text, and be given away by where the mask falls. */
const SHORTEST_ECHO = 6;

/** What kind of secret a field holds. Once secret, it stays so, whatever "show password" does to it. */
export function secretKindOfField(element: Element, cache = new DomCache()): SecretKind | undefined {
  const field = fieldOf(element);
  if (!matches(field, TYPED_FIELDS)) return matches(field, EDITORS) ? kindOfEditor(field) : undefined;
  const kind = (field as Field)[WAS_SECRET] ?? judge(field as Field, cache);
  if (kind) (field as Field)[WAS_SECRET] = kind;
  return kind;
}

function judge(field: Field, cache: DomCache): SecretKind | undefined {
  const labels = [...labelsOf(field, cache), ...referencedBy(field, 'aria-labelledby')];
  const words = [
    ...['name', 'id', 'aria-label', 'title'].map((attribute) => field.getAttribute(attribute) ?? ''),
    LISTS_EXAMPLES.test(field.placeholder) ? '' : field.placeholder,
    ...labels.map((label) => label.textContent.slice(0, 100)),
    labels.length === 0 ? ((labelAboveOf(field) ?? captionOf(field))?.textContent ?? '') : '',
  ];
  // A dropdown calls its field a new password to keep the browser's own suggestions away.
  const isDropdown = field.type === 'text' && (matches(field, SUGGESTING) || selectBehind(field) !== undefined);
  const autocomplete = field.getAttribute('autocomplete')?.replace(isDropdown ? 'new-password' : '', '') ?? '';
  const kind =
    secretKindOf({ type: field.type, autocomplete, label: words.join(' ') }) ?? kindOfHost(field) ?? kindOfBoxes(field);
  if (kind === 'password' && isTimeLimit(field, words.join(' '))) return undefined;
  if (kind) return kind;
  if (isBareCode(field, words.join(' '))) return 'code';
  return isDrawnAsDots(field) || hasRevealToggle(field) ? 'password' : undefined;
}

/** As in "Password expires after: 365". */
const isTimeLimit = ({ type, value }: Field, words: string): boolean =>
  type !== 'password' && (type === 'date' || /^\d{1,3}$/.test(value)) && /expir|lifetime/i.test(words);

const isDrawnAsDots = (field: Element): boolean =>
  /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));

/** An editor that stands in for a password field. One for a document is none, whatever that is about. */
function kindOfEditor(editor: Element): SecretKind | undefined {
  if (isDrawnAsDots(editor)) return 'password';
  if (editor.getAttribute('aria-multiline') === 'true' || editor.childElementCount > 1) return undefined;
  const words = [
    ...['name', 'id', 'aria-label', 'aria-placeholder', 'data-placeholder', 'title'].map((name) =>
      editor.getAttribute(name),
    ),
    ...referencedBy(editor, 'aria-labelledby').map((label) => label.textContent),
    matches(editor.previousElementSibling, 'label, span, dt, th') ? editor.previousElementSibling?.textContent : '',
  ];
  return secretKindOf({ label: words.filter((text) => text && text.length <= LONGEST_LABEL).join(' ') });
}

/** A field for six digits that is only called "Code". */
const isBareCode = ({ maxLength, inputMode }: Field, words: string) =>
  maxLength === BOXES.longest && inputMode === 'numeric' && /code/i.test(words) && !/zip|post|sort/i.test(words);

/** A web component keeps saying what it is for while the input inside it shows its text. */
function kindOfHost(field: Field): SecretKind | undefined {
  const root = field.getRootNode();
  if (!(root instanceof ShadowRoot) || root.querySelectorAll(TYPED_FIELDS).length > 1) return undefined;
  const [type, autocomplete, ...words] = ['type', 'autocomplete', 'name', 'label'].map(
    (name) => root.host.getAttribute(name) ?? '',
  );
  return secretKindOf({ type, autocomplete, label: words.join(' ') });
}

/** A code or a card number that is typed into a row of small boxes. */
function kindOfBoxes(field: Field): SecretKind | undefined {
  if (field.maxLength < 1 || field.maxLength > BOXES.longest) return undefined;
  const inputs = (field.parentElement?.parentElement ?? field).querySelectorAll('input');
  const boxes = [...inputs].filter((input) => input.maxLength === field.maxLength);
  if (boxes.length < BOXES.least || boxes.length > BOXES.most) return undefined;
  if (field.maxLength === 1) return 'code';
  return maskCardNumbers(boxes.map((box) => box.value).join(' ')).includes(MASK) ? 'card' : undefined;
}

// The only trace of a password that was revealed before we came is the button that hides it again.
function hasRevealToggle(field: Field): boolean {
  let box = parentOf(field);
  for (let level = 0; box && level < 2; level++, box = parentOf(box)) {
    if (matches(box, 'tr, [role=row]') || box.childElementCount > 6 || box.querySelectorAll(TYPED_FIELDS).length > 1)
      return false;
    const toggles = box.querySelectorAll('button, [role=button], label:has([type=checkbox]), i, svg');
    if ([...toggles].some((toggle) => !toggle.closest('a') && !leadsOtherWords(toggle) && isRevealToggle(toggle)))
      return true;
  }
  return false;
}

/** The eye of a button such as "Columns". */
const leadsOtherWords = (icon: Element): boolean =>
  /column|preview|watch|visuali[sz]e|explore|\bopen\b|details/i.test(icon.closest('button')?.textContent.trim() ?? '');

function isRevealToggle(toggle: Element): boolean {
  const attributes = ['aria-label', 'title', 'class', 'data-icon', 'data-testid'].map((name) =>
    toggle.getAttribute(name),
  );
  return [toggle.textContent, ...attributes].some((words) => {
    if (!words || words.length > 60) return false;
    if (REVEAL_ICON.test(words)) return true;
    const submits = toggle instanceof HTMLButtonElement && toggle.type === 'submit';
    return !submits && !OTHER_PASSWORD_ACTIONS.test(words) && secretKindOf({ label: words }) === 'password';
  });
}

interface Source {
  /** The field or cell that the text is in, or is about to be in. */
  holder?: Element;
  /** The name that a request sends it under. */
  name?: string;
  /** False for what goes to the user alone: then a number is masked only if something says that it is a card. */
  presume?: boolean;
}

/** Masks card numbers, and what the page repeats from its secret fields. All text that leaves a page goes through it. */
export function redact(text: string, cache = new DomCache(), { holder, name = '', presume }: Source = {}): string {
  if (text.length < SHORTEST_ECHO) return text;
  let masked = text;
  for (const secret of cache.once(secretValuesIn, document)) masked = maskEcho(masked, secret);
  return maskCardNumbers(masked, {
    presume,
    lookUp(candidate) {
      const [named, shown] = [kindNamedBy(name), kindOnPage(candidate, cache, holder)];
      if (named === 'card') return named;
      return shown ?? (candidate.isGrouped ? undefined : named);
    },
  });
}

/** A code's digits inside a longer number are chance, and a mask there would give the code away. */
function maskEcho(text: string, secret: string): string {
  if (!text.includes(secret)) return text;
  if (!/^\d{1,12}$/.test(secret)) return text.replaceAll(secret, MASK);
  return text.replace(new RegExp(`(?<!\\d(?<!%[\\dA-F]{2})|\\d\\.)${secret}(?!\\.?\\d)`, 'g'), MASK);
}

/** A form that is sent by GET puts its secrets in the next page's address. */
export function maskAddress(address: string): string {
  return maskParameters(address).replace(/(?<=\/\/[^/]*\/).*/s, (rest) =>
    maskCardNumbers(rest, { lookUp: (candidate) => kindOnPage(candidate, new DomCache()) }),
  );
}

/** Lets `redact` know the secrets in a shadow root, which it would not find by itself. */
export function noteSecretsIn(root: ShadowRoot, cache: DomCache): void {
  for (const secret of secretValuesIn(root, cache)) cache.once(secretValuesIn, document).add(secret);
}

function secretValuesIn(root: Document | ShadowRoot, cache: DomCache): Set<string> {
  const fields = searchIn<Field>(root, TYPED_FIELDS).filter((field) => {
    return (field.type === 'password' || field.value.length >= SHORTEST_ECHO) && secretKindOfField(field, cache);
  });
  const editors = searchIn(root, EDITORS).filter(kindOfEditor);
  const values = [...fields.map((field) => field.value), ...editors.map((editor) => editor.textContent.trim())];
  // A mask over the word itself would hide the page's labels, and tell what it hides.
  return new Set(values.filter((value) => value.length >= SHORTEST_ECHO && !/^password$/i.test(value)));
}
