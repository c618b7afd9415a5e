// After https://www.w3.org/TR/accname-1.2/, with one change: what a person sees comes before hidden text.

import { shorten } from '../../lib/text';
import type { CachedElement } from './cached-element';
import { isScrollArea } from './clipping';
import { showsPicture } from './contrast';
import { bodyOf, endsOf, isDrawingArea, isLine, nodeAround, portNameOf } from './diagrams';
import { DomCache } from './dom-cache';
import { generatedTextOf, titleOfShape } from './drawings';
import { shapeNameOf } from './icon-shapes';
import { iconNameOf, styledNameOf } from './icons';
import {
  captionOf,
  columnHeaderOf,
  fieldOf,
  labelAboveOf,
  labelAround,
  labelsOf,
  ownLabelBefore,
  promptBefore,
  selectBehind,
  strayLabelOf,
  tickBoxBehind,
} from './labels';
import { ligatureOf } from './ligatures';
import { holds, matches } from './members';
import { captionBeside, captionUnder } from './placed-captions';
import { controlRoleOf, isEditingHost, markupRoleOf } from './roles';
import { CELLS, piecesOf } from './rows';
import { redact } from './secrets';
import { isBareThumb } from './sliders';
import { gatherText, textOf, tidy } from './text';
import { isKey, scriptedTooltipOf, titleAround, titleOf } from './titles';
import { isElement, referencedBy } from './tree';
import { isVisible, showsText } from './visibility';

export const LONGEST_NAME = 200;
/** Enough to name a control, and little room for a message that only the model would get. */
const LONGEST_UNSEEN_NAME = 100;
export const LONGEST_LABEL = 100;
const LONGEST_DESTINATION = 30;
/** Their content is their value, or too much to be a name. */
const NOT_NAMED_BY_CONTENT =
  /^(?:textbox|searchbox|combobox|listbox|slider|spinbutton|(?:alert)?dialog|table|grid|form|navigation|main|iframe|canvas)$/;
const NAMED_BY_LOOKS = /^(?:button|link|draggable|slider|menuitem|tab)$/;
/** A label may also hold its field's suggestions, and buttons for it. */
const FIELD_AIDS = '[role=listbox], button';
/** As a placeholder, it says what an empty field means, and not what the field is. */
const STATE_WORD = /^(?:none|all|any|null|optional|required|not set)$/i;
const TELLING_DATA = ['date', 'day', 'time', 'seat', 'color', 'colour', 'tooltip', 'title'];
const BUTTON_INPUTS = new Map([
  ['submit', 'Submit'],
  ['reset', 'Reset'],
  ['button', ''],
]);

export function nameOf(element: Element, cache = new DomCache()): string {
  const cached = cache.at(element);
  cached.name ??= computeName(element, cache);
  return cached.name;
}

function computeName(element: Element, cache: DomCache): string {
  const field = fieldOf(element);
  const isNamedByContent = isNamedByItsContent(cache.at(field));
  const isDrawn = markupRoleOf(cache.at(field)) === 'combobox' && !matches(field, 'select, [aria-label]');
  const replaced = isDrawn && selectBehind(field);
  const placeholder = placeholderOf(field);
  return (
    (replaced && briefLabelOf(replaced, cache)) ||
    ariaNameOf(field, isNamedByContent, cache) ||
    briefLabelOf(field, cache) ||
    unseen(nativeNameOf(field), cache) ||
    (isNamedByContent &&
      (withTitle(seen(contentOf(element, cache), cache), element, cache) ||
        unseen(wordsForPicture(element, cache), cache))) ||
    (replaced && seenTextOf(columnHeaderOf(replaced) ?? captionOf(replaced), cache)) ||
    (STATE_WORD.test(placeholder ?? '') &&
      seenTextOf(strayLabelOf(field) ?? captionOf(operatorBefore(field) ?? field), cache)) ||
    unseen((isWorded(placeholder) && placeholder) || titleOf(field), cache) ||
    unseen(guessedNameOf(field, cache) || placeholder, cache)
  );
}

/** In a filter, a list such as "contains" stands between a label and its field. */
const operatorBefore = ({ previousElementSibling: before }: Element) =>
  before?.localName === 'select' ? before : undefined;

/** An icon, an emoji or a count alone says less than the tooltip that comes with it. */
function withTitle(content: string, control: Element, cache: DomCache): string {
  const icon = control.childElementCount === 1 && control.hasAttribute('title') && control.firstElementChild;
  if (icon && content && ligatureOf(icon) === content) return unseen(titleOf(control), cache) || content;
  const isCount = /^\d{1,4}$/.test(content);
  const title = (isCount || /^\p{Extended_Pictographic}\p{VS}?$/u.test(content)) && titleOf(control);
  return title && !(isCount && /\d/.test(title)) ? `${content} ${unseen(title, cache)}` : content;
}

/** A label may go on for a paragraph of help. Beside a tick box, all of it is what one agrees to. */
function briefLabelOf(field: Element, cache: DomCache): string {
  const labels = labelsOf(field, cache);
  const text = textOfLabels(labels, field, cache);
  if (text.length <= LONGEST_LABEL || !labels[0] || matches(field, 'button, [type=checkbox], [type=radio]'))
    return text;
  const first = piecesOf(cache.at(labels[0])).all[0] ?? '';
  const isTitle = first.length <= LONGEST_LABEL && /\p{L}{2}/u.test(first) && text.startsWith(first);
  return isTitle ? first : (text.match(/^.{8,100}?[.?!:。？](?= )/)?.[0] ?? text);
}

/** A virtual list's content changes as it scrolls. */
function isNamedByItsContent(cached: CachedElement): boolean {
  if (NOT_NAMED_BY_CONTENT.test(markupRoleOf(cached))) return false;
  const role = controlRoleOf(cached);
  return role === 'draggable' ? !isDrawingArea(cached) : role !== null || !isScrollArea(cached);
}

/** The name that markup gives a region, a table or a frame, which is never its content. */
export function givenNameOf(element: Element, cache: DomCache): string {
  return ariaNameOf(element, false, cache) || unseen(element.getAttribute('title'), cache);
}

function ariaNameOf(element: Element, mayNameItself: boolean, cache: DomCache): string {
  const isName = (label: Element) => mayNameItself || (label !== element && label.role !== 'option');
  const labels = referencedBy(element, 'aria-labelledby').filter(isName);
  // A dropdown may name its own value after its label, and would then be another control with each choice.
  const outer = element.role === 'combobox' ? labels.filter((label) => !holds(element, label)) : [];
  return (
    textOfLabels(outer.length > 0 ? outer : labels, element, cache) || unseen(element.getAttribute('aria-label'), cache)
  );
}

function textOfLabels(labels: Element[], field: Element, cache: DomCache): string {
  if (labels.length === 0) return '';
  const texts = labels.map((label) => {
    const text = isVisible(label, cache) && seen(contentOf(label, cache, field), cache);
    // The stars of a rating all look alike.
    if (text && /^\p{So}$/u.test(text)) return unseen(label.textContent.replace(text, ''), cache) || text;
    return (
      text || unseen(label.querySelector(FIELD_AIDS) ? piecesOf(cache.at(label)).plain[0] : hiddenTextOf(label), cache)
    );
  });
  return shorten([...new Set(texts)].join(' ').trim(), LONGEST_NAME);
}

const seen = (text: string, cache: DomCache) => shorten(redact(text, cache), LONGEST_NAME);
const unseen = (text: string | null | undefined, cache: DomCache) =>
  text ? shorten(redact(tidy(text), cache), LONGEST_UNSEEN_NAME) : '';

function nativeNameOf(element: Element): string | null | undefined {
  if (element instanceof HTMLInputElement && BUTTON_INPUTS.has(element.type)) {
    return element.value || BUTTON_INPUTS.get(element.type);
  }
  if (element instanceof HTMLOptionElement) return element.label;
  return /^(?:img|input|area)$/.test(element.localName) ? element.getAttribute('alt') : titleOfShape(element);
}

const placeholderOf = (field: Element) =>
  field.getAttribute('placeholder') ?? field.getAttribute('aria-placeholder') ?? field.getAttribute('data-placeholder');

/** As against a sample, such as `0.00`, `********` or "e.g. 38.8". */
const isWorded = (placeholder: string | null) => /^(?!(?:e\.? ?g|ex|example)\b).*\p{L}/isu.test(placeholder ?? '');

function contentOf(element: Element, cache: DomCache, except?: Element): string {
  return gatherText(element, LONGEST_NAME, cache, (part) => {
    if (part === except || matches(part, '[role=group], [role=menu]')) return '';
    if (except && isAid(part, element, except)) return '';
    const label = part.getAttribute('aria-label') || (part.localName === 'img' ? part.getAttribute('alt') : null);
    if (!label || part.textContent.trim()) return undefined;
    // A picture's words often repeat its caption, which may have a count too.
    const caption = `${element.textContent.trim()} (`.toLowerCase();
    return caption.startsWith(`${label.toLowerCase()} (`) ? '' : shorten(label, LONGEST_UNSEEN_NAME);
  });
}

/** Beside a tick box, a button in its label is part of what one agrees to. */
const isAid = (part: Element, label: Element, field: Element): boolean =>
  label.localName === 'label' &&
  matches(part, matches(field, '[type=password]') ? `${FIELD_AIDS}, a[href]` : FIELD_AIDS) &&
  !matches(field, '[type=checkbox], [type=radio]');

/** The words kept for screen readers in a control that shows only a picture. One that shows nothing gets none. */
function wordsForPicture(control: Element, cache: DomCache): string {
  return !control.textContent.trim() || showsPicture(control, cache) ? hiddenTextOf(control) : '';
}

function hiddenTextOf(element: Element): string {
  if (element.querySelector('style, script, textarea, select'))
    return element.querySelector('title')?.textContent ?? '';
  const text = element.textContent.trim();
  if (text) return text.slice(0, 1000);
  const part = element.querySelector('[aria-label], [alt]:not([alt=""]), [title], [data-original-title]');
  return part ? (part.getAttribute('aria-label') ?? (part.getAttribute('alt') || titleOf(part))) : '';
}

/** For a control that its author left nameless. */
function guessedNameOf(element: Element, cache: DomCache): string {
  const id = element.getAttribute('id')?.match(/^(?=.*[a-z]{2})[a-z_-]{3,30}$/i)?.[0] ?? '';
  if (matches(element, 'input, select, textarea')) {
    const caption =
      (matches(element, '[type=image]') && iconNameOf(element)) ||
      (matches(element, 'span[aria-label] > input:only-of-type') && element.parentElement?.ariaLabel) ||
      (matches(element, 'label > *, [role=switch]:only-of-type') &&
        element.parentElement &&
        titleOf(element.parentElement)) ||
      seenTextOf(columnHeaderOf(element) ?? labelAboveOf(element), cache) ||
      // The words before a dropdown's own field are its value.
      (element.role === 'combobox' && seenTextOf(strayLabelOf(element), cache)) ||
      (isPlacedFreely(cache.at(element)) && seenTextOf(captionBeside(element, cache), cache)) ||
      seenTextOf(captionOf(element) ?? promptBefore(element), cache) ||
      seenTextOf(strayLabelOf(element), cache) ||
      (matches(element, 'td[title] > :is(:only-child, [type=hidden]:first-child + :last-child)') &&
        element.parentElement?.title) ||
      (!matches(element, '[type=checkbox], [type=radio]') &&
        seenTextOf(captionBeside(element, cache) ?? captionUnder(element, cache), cache));
    const sent = ['name', ...(matches(element, '[type=radio]') ? ['value'] : [])].map((name) =>
      element.getAttribute(name),
    );
    return caption || sent.filter(Boolean).join(' ') || id;
  }
  // The figure beside a slider is its value, and a name must not change with it.
  const caption =
    isBareThumb(element) && seenTextOf(captionOf(element, /\p{L}{2}/u), cache).replace(/[\s:]*\p{Sc}?\d.*/su, '');
  if (caption) return caption;
  const label = element.role === 'combobox' && seenTextOf(ownLabelBefore(element), cache);
  if (label) return label;
  const generated = generatedTextOf(element);
  if (/[\p{L}\p{N}]/u.test(generated)) return generated;
  const tooltip = (matches(element, 'a, button') && titleAround(element)) || scriptedTooltipOf(element);
  // It may only say why a button is disabled, so a bin keeps its name.
  if (tooltip && !/\b(trash|delete|remove|bin|ban)\b/i.test(iconNameOf(element))) return tooltip;
  if (
    element instanceof HTMLAnchorElement &&
    /^https?:/.test(element.href) &&
    !element.getAttribute('href')?.startsWith('#')
  ) {
    return iconNameOf(element) || destinationOf(element);
  }
  if (isEditingHost(element)) return seenTextOf(labelAround(element), cache) || 'editor';
  if (tickBoxBehind(element)) return 'checkbox';
  return (
    nameInDiagram(cache.at(element)) ||
    iconNameOf(element) ||
    id ||
    nameOfSlot(element, cache) ||
    nameByLooksOf(element, cache) ||
    wordForIcon(element)
  );
}

const isPlacedFreely = ({ tag, parent }: CachedElement) =>
  tag !== 'textarea' && parent?.style.position === 'absolute' && parent.element.childElementCount === 1;

function nameInDiagram(cached: CachedElement): string {
  const { element, cache } = cached;
  const role = controlRoleOf(cached);
  const nameOfNode = (node?: CachedElement) => (node ? shorten(nameOf(node.element, cache), LONGEST_DESTINATION) : '…');
  if (role === 'wire') return cache.once(endsOf, cached).map(nameOfNode).join(' → ');
  if (role === 'draggable' && isDrawingArea(cached)) return 'drawing area';
  const isPart = role === 'draggable' || (role === 'button' && element instanceof SVGGeometryElement);
  const node = isPart ? nodeAround(cached.parent) : undefined;
  if (node && bodyOf(node) === cached) return nameOfNode(node);
  const part = node && (portNameOf(cached) || (role === 'button' && (iconNameOf(element) || role)));
  return part ? `${part} of ${nameOfNode(node)}` : '';
}

const svgOf = (element: Element) => (element.localName === 'svg' ? element : element.querySelector('svg'));
const wordForIcon = (element: Element) => (svgOf(element) ? 'icon' : '');

/** A calendar's free slot, a seat or a resize handle. */
function nameOfSlot(element: Element, cache: DomCache): string {
  const cached = cache.at(element);
  if (controlRoleOf(cached) === null) return '';
  if (cached.cursor.endsWith('-resize')) return cached.cursor.replace(/(.*)-resize/, 'resize $1');
  const data = TELLING_DATA.flatMap((name) => element.getAttribute(`data-${name}`) || []);
  return shorten(data.filter((value) => !isKey(value)).join(' '), LONGEST_DESTINATION);
}

function nameByLooksOf(element: Element, cache: DomCache): string {
  const [cached, svg] = [cache.at(element), svgOf(element)];
  if (!NAMED_BY_LOOKS.test(controlRoleOf(cached) ?? '') || matches(element, CELLS)) return '';
  const styled = styledNameOf(cached);
  const words = isLine(cached) ? `${styled} line`.trim() : styled || (svg ? shapeNameOf(svg, cache) : '');
  cached.isNamedByLooks = words !== '';
  return words && svg ? `${words} icon` : words;
}

/** The name without what was guessed from a class or a shape, so that no guess makes a control pass for harmless. */
export function soundNameOf(element: Element, cache: DomCache): string {
  const name = nameOf(element, cache);
  return cache.at(element).isNamedByLooks ? wordForIcon(element) : name;
}

function destinationOf({ hostname, pathname }: HTMLAnchorElement): string {
  return shorten(hostname === location.hostname ? pathname : hostname.replace(/^www\./, ''), LONGEST_DESTINATION);
}

function seenTextOf(node: Node | undefined, cache: DomCache): string {
  if (!node?.parentElement) return '';
  if (isElement(node)) return isVisible(node, cache) ? textOf(node, LONGEST_NAME, cache) : '';
  return showsText(cache.at(node.parentElement)) ? (node.textContent ?? '') : '';
}
