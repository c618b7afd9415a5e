// Finds the point where a person would click, and refuses what a person could not reach.

import { Failure } from '../../lib/failure';
import type { Point } from '../../protocol/page-acting';
import { boxOfText, overlaps } from '../dom/boxes';
import { pointAlong } from '../dom/diagrams';
import { boxOfArea, imageOfArea } from '../dom/image-maps';
import { isKeySink, surfaceOf } from '../dom/key-sinks';
import { fieldOf, labelsOf } from '../dom/labels';
import { matches } from '../dom/members';
import { declaredRoleOf } from '../dom/roles';
import { DIALOGS, dialogOf } from '../dom/rows';
import { isDisabled } from '../dom/state';
import { textOf } from '../dom/text';
import { ancestorAt, ancestorsOf, closest, contains, descendantsOf, elementAt, parentOf } from '../dom/tree';
import { quote } from '../dom/wording';
import type { ActionContext, ElementNamer } from './action-context';
import { activatedBy, controlAround, isOperable } from './facts/controls';
import type { Spot } from './input/pointer';
import { canScroll } from './scroll';

/** As fractions of a box: its middle first, then around it. */
const TRIED_POINTS = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.15, 0.85, 0.02].map((x) => ({ x, y })));
const TRIED_SHARES = [0.5, 0.3, 0.7];
const CENTRED: ScrollIntoViewOptions = { block: 'center', inline: 'nearest' };
/** A pinned bar or column covers one place in the view, and seldom all of these. */
const ALIGNMENTS = [CENTRED, ...(['center', 'start', 'end'] as const).map((side) => ({ block: side, inline: side }))];
const OFF_CENTRE = 2;
const MOST_BOXES = 6;
const MOST_TEXTS = 20;
const STRIPS = 16;
/** How far a widget's frame may reach around its field, in CSS pixels and in levels. */
const FRAME_MARGIN = 48;
const FRAME_LEVELS = 4;
const FIELDS = 'input:not([type=submit], [type=button], [type=image], [type=reset]), textarea, select, [role=textbox]';

/** Scrolls only if need be. Throws a `Failure` that says what is in the way. */
export function aimAt(element: Element, namer: ElementNamer): Spot {
  const spot = findSpot(isKeySink(element) ? surfaceOf(element) : element);
  if (!spot) throw obstacleTo(element, namer.mention(element), namer);
  return spot;
}

/** A plain click, for the parts of a widget. */
export function clickOn(element: Element, context: ActionContext): Promise<void> {
  const spot = aimAt(element, context);
  return context.play(() => context.pointer.click(spot));
}

/** As `aimAt`, but not at the empty middle of a wide item, whose handler may sit on the element that holds its words. */
export function aimAtWords(element: Element, namer: ElementNamer): Spot {
  const middle = aimAt(element, namer);
  if (!contains(element, middle.element) || matches(element, `${FIELDS}, [contenteditable]`)) return middle;
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let words: Spot | undefined;
  for (let count = 0; count < MOST_TEXTS && texts.nextNode(); count++) {
    const text = texts.currentNode as Text;
    const box = text.data.trim() ? boxOfText(text) : undefined;
    if (!box?.width) continue;
    const point = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    const hit = elementAt(point.x, point.y);
    if (!hit || !leadsTo(hit, element)) continue;
    if (overlaps(box, { left: middle.x, right: middle.x, top: middle.y, bottom: middle.y })) return middle;
    words ??= { element: hit, ...point };
  }
  return words ?? middle;
}

/** Tall bars, or pinned columns, may leave only a strip of the view, anywhere between them. */
function spotBetweenBars(element: Element, direction: 'down' | 'right'): Spot | undefined {
  const own = closest(element, (box) => box !== element && canScroll(box, direction));
  const scroller = own ?? document.scrollingElement;
  const { left, top, width, height } = own?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  for (let strip = 1; scroller && strip < STRIPS; strip++) {
    const [{ x, y }, share] = [centreOf(element), strip / STRIPS];
    const by = direction === 'down' ? { top: y - top - height * share } : { left: x - left - width * share };
    scroller.scrollBy({ ...by, behavior: 'instant' });
    const spot = spotOn(element);
    if (spot) return spot;
  }
  reveal(element);
  return undefined;
}

export function findSpot(element: Element): Spot | undefined {
  const shown = spotOn(element);
  if (shown) return shown;
  for (const alignment of ALIGNMENTS) {
    reveal(element, alignment);
    const spot = spotOn(element) ?? (alignment === CENTRED && standInsFor(element).map(findSpot).find(Boolean));
    if (spot) return spot;
  }
  if (!element.checkVisibility()) return undefined;
  return spotBetweenBars(element, 'down') ?? spotBetweenBars(element, 'right');
}

/** A styled field may be too small to hit: a person clicks its label, or the picture of it that its parent draws. */
function standInsFor(field: Element): Element[] {
  const parent = parentOf(field);
  const isSpeck = matches(field, `${FIELDS}, button:empty`) && field.checkVisibility() && !isOperable(field);
  return [...labelsOf(field), ...(parent && isSpeck && frameOf(field) !== field ? [parent] : [])];
}

export function spotAt({ x, y }: Point): Spot {
  const element = elementAt(x, y);
  if (element) return { element, x, y };
  throw new Failure(`The point ${x}, ${y} is outside the view, which is ${innerWidth} by ${innerHeight}.`);
}

export function requireEnabled(element: Element, namer: ElementNamer): void {
  if (!isDisabled(element)) return;
  if (closest(element, '[inert]')) throw obstacleTo(element, namer.mention(element), namer);
  const { form } = fieldOf(element) as HTMLInputElement;
  const missing = [...(form?.querySelectorAll(':invalid:not(fieldset)') ?? [])].slice(0, 3);
  const cause =
    missing.length > 0 ? ` Its form still needs ${missing.map((field) => namer.mention(field)).join(', ')}.` : '';
  throw new Failure(`${namer.mention(element)} is disabled, so nothing was done.${cause}`);
}

/** What has no box of its own may still be hit through its label or its parts. */
export function requireShown(element: Element, namer: ElementNamer): void {
  if (!element.checkVisibility() && !findSpot(element)) throw obstacleTo(element, namer.mention(element), namer);
}

/** No scrolling brings a control out from under a dialog's backdrop. */
export function requireUncovered(element: Element, namer: ElementNamer): void {
  const isFixed = (box: Element) => getComputedStyle(box).position === 'fixed';
  const { x, y } = centreOf(element);
  const hit = elementAt(x, y);
  const cover = hit && !contains(element, hit) && closest(hit, isFixed);
  if (!cover || cover.clientHeight < innerHeight * 0.9 || cover.clientWidth < innerWidth * 0.9) return;
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  if (middle && dialogOf(middle) && !closest(element, isFixed) && !dialogOf(element))
    throw obstacleTo(element, namer.mention(element), namer);
}

export function reveal(element: Element, alignment = CENTRED): void {
  const drawn = (element instanceof HTMLAreaElement && imageOfArea(element)) || element;
  drawn.scrollIntoView({ ...alignment, behavior: 'instant' });
}

export function centreOf(element: Element): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

function spotOn(element: Element): Spot | undefined {
  for (const point of pointsOn(element)) {
    const hit = elementAt(point.x, point.y);
    if (!hit) continue;
    if (leadsTo(hit, element)) return { element: hit, ...point };
    // Firefox finds the image, where Chrome finds its area.
    if (element instanceof HTMLAreaElement && hit === imageOfArea(element)) return { element, ...point };
    // Text that is slotted into a control counts as its host's.
    if (hit === (element.getRootNode() as ShadowRoot).host && element.querySelector('slot'))
      return { element, ...point };
  }
  return undefined;
}

function* pointsOn(element: Element): Generator<Point> {
  // Most of a wire's box is empty.
  if (element instanceof SVGPathElement && getComputedStyle(element).fill === 'none')
    yield* TRIED_SHARES.map((share) => pointAlong(element, share));
  // To React Aria, a press at the exact middle of what can be dragged is a screen reader's, and picks it up.
  const offset = closest(element, '[draggable=true]') ? OFF_CENTRE : 0;
  for (const box of boxesOf(element)) {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (right <= left || bottom <= top) continue;
    for (const { x, y } of TRIED_POINTS) yield { x: left + (right - left) * x, y: top + (bottom - top) * y + offset };
  }
}

/** A link has a box for each line, and a wrapper may have none but its children's. */
function boxesOf(element: Element): DOMRect[] {
  if (element instanceof HTMLAreaElement) return [boxOfArea(element)];
  const own = [...element.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  const boxes = own.length > 0 ? own : descendantsOf(element).take(MOST_BOXES).flatMap(boxesOf).toArray();
  // An empty link may stretch its `::after` over the card that it is in.
  const card =
    boxes.length === 0 && element instanceof HTMLAnchorElement && (pictureOf(element) ?? element.offsetParent);
  return card ? [card.getBoundingClientRect()] : boxes.slice(0, MOST_BOXES);
}

/** The box that draws an empty link as its background, and takes its clicks. */
function pictureOf(link: Element): Element | undefined {
  const box = link instanceof HTMLAnchorElement && link.childElementCount === 0 ? link.parentElement : null;
  const isPicture = box?.childElementCount === 1 && !box.textContent.trim() && box.clientHeight > 0;
  return isPicture && link.getBoundingClientRect().width === 0 ? box : undefined;
}

/** Whether a click on `hit` operates `element`, and not some other control in or over it. */
function leadsTo(hit: Element, element: Element): boolean {
  if ((element instanceof HTMLSelectElement && contains(element, hit)) || hit === pictureOf(element)) return true;
  // A wire's outline and hit area are drawn over it.
  if (
    hit instanceof SVGPathElement &&
    hit.parentNode === element.parentNode &&
    hit.getAttribute('d') === element.getAttribute('d')
  )
    return true;
  const control = controlAround(hit);
  if (control && [fieldOf(element), activatedBy(element)].includes(fieldOf(control))) return true;
  if (contains(element, hit)) {
    if (control && holdsWordsOf(control, element)) return true;
    return !control || !contains(element, control) || isShownValueOf(element, control);
  }
  // A grid on a canvas takes the pointer through an empty scroller that it lays over that.
  if (element instanceof HTMLCanvasElement) return !hit.textContent && contains(ancestorAt(element, 2), hit);
  // Widgets draw a placeholder, a value or a tick over their field.
  if (!matches(element, FIELDS) || !isHardlyTaller(hit, element)) return false;
  const frame = frameOf(element);
  return contains(frame, hit) && (!control || contains(control, element));
}

/** A dropdown draws its value in a field, or as a list with one option. */
const isShownValueOf = (element: Element, part: Element) =>
  matches(element, '[role=combobox]') &&
  (matches(part, FIELDS) || (element.ariaExpanded === 'false' && matches(part, '[role=listbox], [role=option]')));

/** An item's handler may sit on a plain element around all of its words. */
const holdsWordsOf = (part: Element, item: Element) =>
  !declaredRoleOf(part) && textOf(part) !== '' && textOf(part) === textOf(item);

/** The outermost box that is hardly taller than the field and holds no other. */
export function frameOf(field: Element): Element {
  const boxes = ancestorsOf(field).take(FRAME_LEVELS + 1);
  const isFrame = (box: Element) =>
    box !== document.body &&
    isHardlyTaller(box, field) &&
    [...box.querySelectorAll(FIELDS)].every((other) => other === field || !isOperable(other));
  return boxes.reduce((frame, box) => (box === parentOf(frame) && isFrame(box) ? box : frame), field);
}

const isHardlyTaller = (box: Element, field: Element) =>
  box.getBoundingClientRect().height <= field.getBoundingClientRect().height + FRAME_MARGIN;

/** Says what is in the way of `element`, which is called `subject`. */
export function obstacleTo(element: Element, subject: string, namer?: ElementNamer): Failure {
  const [point] = pointsOn(element);
  const hit = point && element.checkVisibility({ visibilityProperty: true }) && elementAt(point.x, point.y);
  if (!hit)
    return new Failure(`${subject} is not shown, so nothing was done.`, 'Open or hover over what holds it first.');
  const inner = controlAround(hit);
  if (namer && inner && contains(element, inner))
    return new Failure(`${subject} is taken up by ${namer.mention(inner)}.`, 'Act on that instead.');
  const cover = coverOver(element, hit);
  if (!cover) return new Failure(`${subject} does not take clicks now, so nothing was done.`);
  const text = textOf(cover, 120);
  const what = text
    ? `${dialogOf(cover) || cover.querySelector(DIALOGS) ? 'a dialog' : 'an element'} that says ${quote(text)}`
    : 'an overlay';
  return new Failure(
    `${subject} is covered by ${what}, so nothing was done.`,
    'Close that first, or wait for it to go.',
  );
}

/** The whole of what lies over the element: a backdrop counts as its dialog. */
function coverOver(element: Element, hit: Element): Element | undefined {
  const layer = closest(hit, (box) => contains(parentOf(box) ?? box, element));
  const own = layer && !contains(layer, element) ? layer : undefined;
  if (own && textOf(own)) return dialogOf(hit) ?? own;
  const dialogs = [...document.querySelectorAll(DIALOGS)];
  return dialogs.findLast((dialog) => dialog.checkVisibility() && !contains(dialog, element)) ?? own;
}
