import { Failure } from '../../lib/failure';
import type { ActionOf, ActionResult, Point } from '../../protocol/page-acting';
import { targetOf } from '../dom/describe';
import { nameOf } from '../dom/names';
import type { Refs } from '../dom/refs';
import { textOf } from '../dom/text';
import { closest, contains, elementAt } from '../dom/tree';
import { type ActionContext, done, effective, failed, type PreparedAction } from './action-context';
import { aimAt, centreOf, requireEnabled } from './aim';
import { dropPoint, freeSpotIn, middleOf } from './drop-point';
import { watchingRedraws } from './effects';
import { controlAround, partsOf } from './facts/controls';
import { moveOn } from './facts/moves';
import { NativeDrag } from './input/native-drag';
import type { Spot } from './input/pointer';

/** Past the few pixels within which libraries take a press for a click. */
const NUDGE = 12;
const STOPS_ON_THE_WAY = [0.5, 0.9, 1, 1];
const MOVES_AT_A_STOP = 3;

export function prepareDrag({ from, to, by }: ActionOf<'drag'>, refs: Refs): PreparedAction {
  const [source, target] = [refs.resolve(from), to === undefined ? undefined : refs.resolve(to)];
  if (source === target && !by)
    throw new Failure('`from` and `to` are the same element.', 'Give the place to drop it as `to`.');
  // The gate judges what it would be dropped on, however that was given.
  const landing = target ?? landingOf(source, by);
  const move = {
    ...moveOn(landing, 'drop', refs, nameOf(source) || textOf(source, 100)),
    source: targetOf(source, refs),
  };
  return { element: landing, move, perform: (context) => drag(source, target, by, context) };
}

const shifted = ({ x, y }: Point, by: Point = { x: 0, y: 0 }): Point => ({ x: x + by.x, y: y + by.y });

function landingOf(source: Element, by: Point | undefined): Element {
  const { x, y } = shifted(centreOf(handleOf(source)), by);
  const hit = elementAt(x, y);
  return !hit || contains(source, hit) || contains(hit, source) ? source : (controlAround(hit) ?? hit);
}

async function drag(
  source: Element,
  target: Element | undefined,
  by: Point | undefined,
  context: ActionContext,
): Promise<ActionResult> {
  const way = [target && `to ${context.mention(target)}`, by && `by ${by.x}, ${by.y}`].filter(Boolean).join(' and on ');
  const report = `Dragged ${context.mention(source)} ${way}`;
  requireEnabled(source, context);
  // Refuses a covered target before anything is picked up.
  if (target) aimAt(target, context);
  const start = aimAt(handleOf(source), context);
  // Before the pointer brings up any tooltip over the area.
  const free = target && freeSpotIn(target);
  const destination = () =>
    target && !by ? (free ?? dropPoint(source, target)) : shifted(target ? middleOf(target) : start, by);
  const before = placeOnPage(source);
  const [accepted, wasRedrawn] = await watchingRedraws(start.element, () => carry(start, destination, context));
  if (!accepted) return failed(`${report}, but ${target ? 'it does not accept' : 'nothing there accepts'} the drop.`);
  const now = context.current(source);
  const after = now.isConnected ? placeOnPage(now) : before;
  const [dx, dy] = [Math.round(after.x - before.x), Math.round(after.y - before.y)];
  if (dx || dy) return effective(`${report}. It moved by ${dx}, ${dy}.`);
  // A palette's item stays where it is, and a file leaves its list only once the server has answered.
  return (wasRedrawn ? effective : done)(`${report}.${wasRedrawn ? ' The page reacted.' : ''}`);
}

const placeOnPage = (element: Element): Point => shifted(centreOf(element), { x: scrollX, y: scrollY });

/** Presses at `start`, travels and lets go. False if a native drag found nothing to take it. */
export async function carry(start: Spot, destination: () => Point, context: ActionContext): Promise<boolean> {
  const { pointer } = context;
  const spotAt = (point: Point): Spot => ({ ...point, element: elementAt(point.x, point.y) ?? document.body });
  const mayDrag = await context.play(() => {
    pointer.moveTo(start);
    return pointer.down(start);
  });
  const end = destination();
  const along = (share: number) => ({ x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share });
  const nudge = along(Math.min(1, NUDGE / Math.hypot(end.x - start.x, end.y - start.y)));
  const draggable = mayDrag ? closest(start.element, (box) => (box as HTMLElement).draggable) : undefined;
  const native = await context.play(() => {
    const started = draggable && NativeDrag.start(draggable, start, pointer);
    if (!started) pointer.moveTo({ ...nudge, element: start.element });
    return started;
  });
  for (const share of STOPS_ON_THE_WAY) {
    await context.play(() => {
      // Some libraries count moves, and not pixels, before they believe in a drag.
      for (let move = 0; move < (native ? 1 : MOVES_AT_A_STOP); move++)
        (native ?? pointer).moveTo(spotAt(along(share)));
    });
  }
  if (native) return context.play(() => native.drop(spotAt(end)));
  await context.play(() => pointer.up(spotAt(end)));
  return true;
}

/** The grip that the page draws on an item, if it has one. */
function handleOf(source: Element): Element {
  const isGrip = (element: Element) => /grab|move/.test(getComputedStyle(element).cursor);
  if (isGrip(source)) return source;
  const parts = partsOf(source).filter(
    (part) => part.checkVisibility() && !getComputedStyle(part).cursor.endsWith('resize'),
  );
  return parts.find((part) => isGrip(part) || /handle|grip/i.test(part.getAttribute('class') ?? '')) ?? source;
}
