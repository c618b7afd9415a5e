// Finds the button that a person would press to send a field, where no markup says which.

import { DomCache } from '../../dom/dom-cache';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { CROSS, controlRoleOf } from '../../dom/roles';
import { dialogOf, rowOf } from '../../dom/rows';
import { ancestorsOf, closest, contains, descendantsOf } from '../../dom/tree';
import { isVisible } from '../../dom/visibility';
import { isTextInput } from '../input/editing';
import { isReworded } from './changes';
import { isOperable } from './controls';
import { defaultButtonOf, formOf, formSubmittedBy, isSearchField } from './forms';
import { SAVES, savesByName } from './saving-names';

const COMPOSER_LEVELS = 6;
const OWN_LEVELS = 2;
const COMPOSER_GAP = 80;
const COMPOSER_PARTS = 400;
const TYPED_TEXT = 'input:not([type=hidden], [type=checkbox], [type=radio])';
const NOT_SENDING =
  /\b(?:clear|close|cancel|reset|show|hide|attach|emoji|open|toggle|full ?screen|copy|download|print|help|undo|redo|zoom|expand|collapse|settings|view|export|import|columns|refresh|delete|remove|more|menu)\b|^edit\b|^[#@]\p{L}|^\P{L}*\d\P{L}*$/iu;
const SIDE_STEPS = /^\W*(?:delete|remove|cancel|reset|back|previous|preview|load draft|save draft)\b/i;
const STEPS = /\b(?:up|down|plus|minus|icon)$|^(?:in|de)cre|^\P{L}*$/iu;
const TURNS = /^(?:next|prev|first|last)/i;
const SEARCHES = /^(?:search|filter|find|such|recherch|busca|cerca|поиск|搜索|検索|검색)/i;
const POSTS = /^(?:post|reply|comment|senden|enviar|envoyer|отправить|发送|送信)(?!\p{L})/iu;
const ADDS = /^(?:\+|add|new|create)(?!\p{L}| to )/iu;
const CONFIRMS =
  /^(?:go|ok|apply|save|update|add|send|done|submit|confirm|check|tick|icon|[+✓✔]|speichern|enregistrer|guardar|salvar?|保存|确定)(?!\p{L})/iu;

/** The form's own button, else the field's own Send, else the Save of its form or dialog, else any button beside it. */
export function submitterOf(field: Element): Element | undefined {
  const form = formOf(field);
  const first = form && defaultButtonOf(form);
  // A widget's unseen "OK" may stand ahead of the form's Save, and so may a Delete or a Back.
  if (first)
    return isOperable(first) && !SIDE_STEPS.test(nameOf(first))
      ? first
      : (savingButtonIn(form) ?? onlyWayOnIn(form) ?? first);
  if (isSearchField(field)) return undefined;
  const beside = sendButtonBeside(field);
  const isOwn = beside && (confirms(beside) || (!form && beside.parentElement === field.parentElement));
  if (isOwn || isNamedSearch(field)) return beside;
  return savingButtonIn(form) ?? savingButtonIn(dialogOf(field)) ?? beside;
}

/** The one control in a box that says Save. */
function savingButtonIn(box: Element | undefined): Element | undefined {
  const cache = new DomCache();
  const saves = (part: Element) => isButton(part, cache) && SAVES.test(nameOf(part, cache));
  const [button, another] = box ? descendantsOf(box).filter(saves).take(2) : [];
  return another ? undefined : button;
}

function onlyWayOnIn(form: HTMLFormElement): Element | undefined {
  const leadsOn = (part: Element) =>
    formSubmittedBy(part) === form && isOperable(part) && !SIDE_STEPS.test(nameOf(part));
  const [button, another] = descendantsOf(form).filter((part) => matches(part, 'button, input') && leadsOn(part));
  return another ? undefined : button;
}

/** Whether a dialog has a button that saves it, under whatever name. */
export const hasSave = (dialog: Element | undefined, cache: DomCache): boolean =>
  dialog !== undefined &&
  descendantsOf(dialog).some((part) => isButton(part, cache) && savesByName(nameOf(part, cache)));

const isButton = (part: Element, cache: DomCache) =>
  controlRoleOf(cache.at(part)) === 'button' && isVisible(part, cache);

export function sendButtonBeside(field: Element): Element | undefined {
  const cache = new DomCache();
  for (const [level, box] of [...ancestorsOf(field).drop(1).take(COMPOSER_LEVELS)].entries()) {
    const parts = descendantsOf(box).take(COMPOSER_PARTS).toArray();
    const later = parts.slice(parts.indexOf(field) + 1).filter((part) => !contains(field, part));
    if (!parts.includes(field)) break;
    const others = matches(field, 'input') ? later.filter((part) => isTextInput(part) && isOperable(part)) : [];
    // Among further fields, a button is most often the label or the arrow of one.
    const isAnothers = (button: Element) =>
      others.length > 0 &&
      (STEPS.test(nameOf(button, cache)) ||
        (others.some((other) => later.indexOf(other) > later.indexOf(button)) && !confirms(button, cache)));
    const buttons = later.filter(
      (part) => isButton(part, cache) && isBeside(part, field) && maySend(part, field, cache) && !isAnothers(part),
    );
    // A line of text may stand in a bar of buttons that are about other things.
    const isInBar = matches(field, 'input') && level >= OWN_LEVELS && buttons.length > 1;
    const candidates = buttons.filter(
      (button) => !isInBar || confirms(button, cache) || POSTS.test(nameOf(button, cache)),
    );
    // In a composer the tools come first and the send button last; a wide box holds unrelated ones after it.
    const [first] = candidates;
    if (first) return candidates.findLast((button) => button.parentElement === first.parentElement);
    if (box === document.body) break;
  }
  return undefined;
}

function maySend(button: Element, field: Element, cache: DomCache): boolean {
  const name = nameOf(button, cache);
  if (NOT_SENDING.test(name) || CROSS.test(name) || button.querySelector(TYPED_TEXT)) return false;
  if (matches(button, '[aria-haspopup]:not([aria-haspopup=false])')) return false;
  // "Add" takes a new entry, and neither a query nor a text that was changed in place.
  if (ADDS.test(name) && matches(field, 'input') && (isNamedSearch(field, cache) || isReworded(field))) return false;
  const row = rowOf(button, cache);
  if (row && !contains(row, field)) return false;
  if (matches(field, '[type=number], [role=spinbutton]') && (STEPS.test(name) || TURNS.test(name))) return false;
  // A search box and a cell's editor take Enter, and stand among buttons that are about something else.
  const takesEnter =
    matches(field, 'input') && (isNamedSearch(field, cache) || (row && isEditorIn(row, field, button)));
  return !takesEnter || confirms(button, cache);
}

const confirms = (button: Element, cache?: DomCache) =>
  [CONFIRMS, SEARCHES].some((words) => words.test(nameOf(button, cache)));

/** The rows around have no field, so this one has opened in a cell. A button that came with it follows it. */
const isEditorIn = (row: Element, field: Element, button: Element): boolean =>
  field.nextElementSibling !== button &&
  ![row.previousElementSibling, row.nextElementSibling].some(
    (other) =>
      other?.localName === row.localName && other.className === row.className && other.querySelector(TYPED_TEXT),
  );

const isNamedSearch = (field: Element, cache?: DomCache) => SEARCHES.test(nameOf(field, cache));

/** Level with the field or just below it, and not part of a list that the field adds to, or of a table's tools. */
function isBeside(button: Element, field: Element): boolean {
  const item = closest(button, 'li, tr, article, [role=row], [role=listitem]');
  const ownBox = [...ancestorsOf(button)].findLast((box) => !contains(box, field));
  if (closest(button, '[role=toolbar]') && ownBox?.querySelector('table, [role=grid], canvas')) return false;
  const gap = button.getBoundingClientRect().top - field.getBoundingClientRect().bottom;
  return gap < COMPOSER_GAP && (!item || contains(item, field));
}
