// https://www.w3.org/WAI/ARIA/apg/patterns/slider/

import { Failure } from '../../../lib/failure';
import type { ActionResult } from '../../../protocol/page-acting';
import { DomCache } from '../../dom/dom-cache';
import { TRACK_RATIO, trackOf } from '../../dom/sliders';
import { valueOfField } from '../../dom/state';
import { gatherText, textOf } from '../../dom/text';
import { ancestorsOf, closest } from '../../dom/tree';
import { type ActionContext, done, failed } from '../action-context';
import { aimAt, centreOf } from '../aim';
import { carry } from '../drag';
import { moveFocus } from '../input/focus';
import { stroke } from '../input/keyboard';
import { chordOf } from '../values/keys';
import { parseNumber, parsePosition } from '../values/numbers';

const MOST_KEYS = 40;
/** How far off, in percent, a thumb may come to rest: its steps are not known. */
const LEEWAY = 5;
const FIGURE_LEVELS = 5;
const MOST_TRIES = 4;

const numberIn = (slider: Element, name: string, fallback: number) =>
  Number.parseFloat(slider.getAttribute(`aria-value${name}`) ?? String(fallback));
const positionOf = (slider: Element) => numberIn(slider, 'now', Number.NaN);
const isSpinButton = (control: Element) => control.role === 'spinbutton';

function rangeOf(control: Element): [least: number, most: number] {
  const [least, most] = isSpinButton(control) ? [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY] : [0, 100];
  return [numberIn(control, 'min', least), numberIn(control, 'max', most)];
}

/** Drags the thumb close, as a person would, then corrects it with the arrow keys. A spin button has only those. */
export async function fillSlider(slider: Element, value: string, context: ActionContext): Promise<ActionResult> {
  const mention = context.mention(slider);
  const wanted = parsePosition(value, ...rangeOf(slider));
  if (positionOf(slider) !== wanted && !isSpinButton(slider)) await dragTo(wanted, slider, context);
  // An empty spin button takes a value at its first key.
  if (isSpinButton(slider) && Number.isNaN(positionOf(slider)) && !/\d/.test(slider.textContent))
    await pressOn(slider, 'ArrowUp', context);
  await stepTo(wanted, slider, context);
  const position = positionOf(slider);
  if (Number.isNaN(position)) return failed(`${mention} tells no value.`, 'Click it, or use the arrow keys.');
  if (position === wanted) return done(`${mention} is now at ${position}.`);
  return failed(`${mention} is at ${position}, the nearest that it would go to ${wanted}.`);
}

/** A slider with no role tells no values, so it is set by a share of its track, or by the figure that the page shows for it. */
export async function fillBareSlider(thumb: Element, value: string, context: ActionContext): Promise<ActionResult> {
  const mention = context.mention(thumb);
  if (/%|^\s*m(?:in|ax)/i.test(value)) {
    const wanted = parsePosition(value, 0, 100);
    const percent = Math.round((await slide(thumb, wanted / 100, context)) * 100);
    return (Math.abs(percent - wanted) <= LEEWAY ? done : failed)(`${mention} is at ${percent}% of its track.`);
  }
  const wanted = parseNumber(value);
  const shown = wanted === undefined ? undefined : await slideToFigure(thumb, wanted, context);
  if (shown === undefined)
    return failed(
      `${mention} tells no scale.`,
      'Fill it with a share such as "40%", and correct it with the arrow keys.',
    );
  return (shown === wanted ? done : failed)(`The page shows ${shown} for ${mention}.`);
}

/** Resolves with the share of the track at which the thumb comes to rest. */
async function slide(thumb: Element, share: number, context: ActionContext): Promise<number> {
  const [start, track] = [aimAt(context.current(thumb), context), trackOf(context.current(thumb))];
  if (!track) throw new Failure('The slider has no track to move along.');
  const { box, isVertical, isLeftward } = track;
  const end = isVertical
    ? { x: start.x, y: box.bottom - box.height * share }
    : { x: box.left + box.width * (isLeftward ? 1 - share : share), y: start.y };
  await carry(start, () => end, context);
  return trackOf(context.current(thumb))?.share ?? 0;
}

/** Moves the thumb to see which figure near it follows, and closes in. Undefined, with the thumb put back, if none does. */
async function slideToFigure(thumb: Element, wanted: number, context: ActionContext): Promise<number | undefined> {
  const around = [...ancestorsOf(thumb).take(FIGURE_LEVELS)].findLast((box) => textOf(box).length < 200) ?? thumb;
  const figures = () => {
    const words = gatherText(around, 200, new DomCache(), (part) => valueOfField(part));
    return words.match(/\d(?:[\d,.]*\d)?/g)?.map(parseNumber) ?? [];
  };
  const [before, origin] = [figures(), trackOf(thumb)?.share ?? 0];
  if (before.length === 0) return undefined;
  let share = await slide(thumb, origin < 0.5 ? origin + 0.4 : origin - 0.4, context);
  const index = figures().findIndex((figure, place) => figure !== before[place]);
  const shown = () => figures()[index] ?? Number.NaN;
  const slope = (share - origin) / (shown() - (before[index] ?? Number.NaN));
  if (!Number.isFinite(slope)) return void (await slide(thumb, origin, context));
  for (let tries = 0; tries < MOST_TRIES && shown() !== wanted; tries++)
    share = await slide(thumb, Math.min(Math.max(share + (wanted - shown()) * slope, 0), 1), context);
  return shown();
}

async function dragTo(wanted: number, slider: Element, context: ActionContext): Promise<void> {
  const start = aimAt(slider, context);
  const [axis, size] = slider.ariaOrientation === 'vertical' ? (['y', 'height'] as const) : (['x', 'width'] as const);
  const own = slider.getBoundingClientRect();
  const isOwnTrack = Math.max(own.width, own.height) > Math.min(own.width, own.height) * TRACK_RATIO;
  const track = isOwnTrack
    ? slider
    : closest(slider, (box) => box.getBoundingClientRect()[size] > own[size] * TRACK_RATIO);
  if (!track) return;
  // The thumbs of a range each declare the other as their limit, but share the track.
  const thumbs = [slider, ...(track.parentElement?.querySelectorAll('[role=slider]') ?? [])];
  const least = Math.min(...thumbs.map((thumb) => numberIn(thumb, 'min', 0)));
  const most = Math.max(...thumbs.map((thumb) => numberIn(thumb, 'max', 100)));
  const isReversed = axis === 'y' || getComputedStyle(track).direction === 'rtl';
  const offset = ((wanted - least) / (most - least) - 0.5) * track.getBoundingClientRect()[size];
  const destination = () => ({ ...centreOf(slider), [axis]: centreOf(track)[axis] + (isReversed ? -offset : offset) });
  // A bar with no thumb goes to where it is pressed.
  await carry(isOwnTrack ? { ...start, ...destination() } : start, destination, context);
}

async function stepTo(wanted: number, slider: Element, context: ActionContext): Promise<void> {
  const distance = () => Math.abs(wanted - positionOf(slider));
  const arrows =
    slider.ariaOrientation === 'vertical' || isSpinButton(slider)
      ? (['ArrowDown', 'ArrowUp'] as const)
      : (['ArrowLeft', 'ArrowRight'] as const);
  const press = (up: boolean, far: boolean) =>
    pressOn(slider, (far ? (['PageDown', 'PageUp'] as const) : arrows)[up ? 1 : 0], context);
  const [least, most] = rangeOf(slider);
  let mayPage = true;
  for (let count = 0; count < MOST_KEYS && distance() > 0; count++) {
    const [before, up] = [distance(), wanted > positionOf(slider)];
    const far: boolean = mayPage && before > (most - least) / 10;
    await press(up, far);
    if (distance() < before) continue;
    if (distance() > before) await press(!up, far);
    if (!far) return;
    mayPage = false;
  }
}

function pressOn(slider: Element, key: string, context: ActionContext): Promise<unknown> {
  return context.play(() => {
    moveFocus(slider);
    stroke(chordOf(key), {}, slider);
  });
}
