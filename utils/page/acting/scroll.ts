import type { ActionOf, ActionResult, Direction } from '../../protocol/page-acting';
import { overlaps, viewport } from '../dom/boxes';
import type { Refs } from '../dom/refs';
import { dialogOf } from '../dom/rows';
import { closest, contains, descendantsOf, elementAt } from '../dom/tree';
import { type ActionContext, done, effective, type PreparedAction } from './action-context';
import { watchingRedraws } from './effects';
import { moveOn } from './facts/moves';
import { fire } from './input/focus';
import { LIMITS } from './limits';

/** Of a screenful, so that what a pinned header hides is not skipped. */
const STRIDE = 0.85;
/** A page that overflows by less than this is a frame around its real scroll area. */
const SLACK = 40;
const WHEEL_PATIENCE_MS = 4000;
const SAMPLES = [0.5, 0.25, 0.75, 0.1, 0.9];

const isSideways = (direction: Direction) => direction === 'left' || direction === 'right';
const isBackward = (direction: Direction) => /up|left|top/.test(direction);
const isToEnd = (direction: Direction) => direction === 'top' || direction === 'bottom';
const page = () => document.scrollingElement ?? document.documentElement;

export function prepareScroll({ direction, ref }: ActionOf<'scroll'>, refs: Refs): PreparedAction {
  const element = ref ? refs.resolve(ref) : document.documentElement;
  return { element, move: moveOn(element, 'point', refs), perform: (context) => scroll(element, direction, context) };
}

async function scroll(element: Element, direction: Direction, context: ActionContext): Promise<ActionResult> {
  const scroller = scrollerFor(element, direction);
  const name = scroller === page() ? 'the page' : context.mention(scroller);
  const before = extentOf(scroller, direction);
  const isStill = before.range <= SLACK && scroller === page();
  const turn = () =>
    watchingRedraws(element, () =>
      context.play(() => {
        // A list that draws its own scrolling takes the wheel and cancels it.
        const over = isStill ? wheelTargetIn(element) : contains(scroller, element) ? element : scroller;
        const isLeftToBrowser = turnWheel(over, scroller, direction, context);
        if (isLeftToBrowser) scrollToward(scroller, direction);
        return !isLeftToBrowser;
      }),
    );
  const [isOwnDoing, wasRedrawn] = await turn();
  const { offset, range } = extentOf(scroller, direction);
  if ((isOwnDoing || (isStill && wasRedrawn)) && offset === before.offset) {
    const report = `Turned the wheel ${isToEnd(direction) ? `towards the ${direction}` : direction} over ${name}`;
    if (!wasRedrawn || !isToEnd(direction)) return (wasRedrawn ? effective : done)(`${report}.`);
    // Such a list tells no length.
    const deadline = performance.now() + WHEEL_PATIENCE_MS;
    while ((await turn())[1]) if (performance.now() > deadline) return effective(`${report}, and it still moves.`);
    return effective(`${report}, until it stopped.`);
  }

  const isAtEnd = isBackward(direction) ? offset < 1 : offset > range - 1;
  const end = isSideways(direction) ? `${direction} edge` : isBackward(direction) ? 'top' : 'bottom';
  const limit = isAtEnd && document.hidden && end === 'bottom' ? ` ${LIMITS.hiddenFeed}` : '';
  const grown = range > before.range + SLACK ? ' More has loaded.' : '';
  if (offset === before.offset && !grown) return done(`Nothing moved: ${name} is at its ${end}.${limit}`);
  return effective(
    `Scrolled ${name} to ${isAtEnd ? `its ${end}` : `${Math.round((offset / range) * 100)}%`}.${grown}${limit}`,
  );
}

/** Where nothing scrolls, the wheel goes to the box that hides its overflow and takes up most of the view. */
function wheelTargetIn(element: Element): Element {
  const hits = hitsInView().filter((hit) => contains(element, hit));
  const isFrame = (box: Element) => box !== page() && /hidden|clip/.test(getComputedStyle(box).overflowY);
  const frames = hits.map((hit) => closest(hit, isFrame));
  return hits[frames.indexOf(commonest(frames))] ?? element;
}

function commonest(boxes: (Element | undefined)[]): Element | undefined {
  const share = (box?: Element) => boxes.filter((other) => other === box).length;
  return boxes.filter(Boolean).sort((a, b) => share(b) - share(a))[0];
}

const hitsInView = () =>
  SAMPLES.flatMap((x) => SAMPLES.flatMap((y) => elementAt(innerWidth * x, innerHeight * y) ?? []));

/** The scroll area in or around an element. For the page itself, the one that takes up most of the view. */
export function scrollerFor(element: Element, direction: Direction): Element {
  const scrolls = (box: Element) => canScroll(box, direction);
  if (element === document.documentElement || element === document.body) return mainScroller(direction);
  return (scrolls(element) ? element : descendantsOf(element).find(scrolls)) ?? closest(element, scrolls) ?? page();
}

/** Whether anything of the document's own scrolls up and down. */
export const hasScrollArea = (): boolean => extentOf(mainScroller('down'), 'down').range > SLACK;

function mainScroller(direction: Direction): Element {
  const hits = hitsInView();
  const dialog = hits[0] && dialogOf(hits[0]);
  const scrollers = hits.flatMap((hit) => closest(hit, (box) => canScroll(box, direction)) ?? []);
  const inDialog = scrollers.find((box) => dialog && (contains(dialog, box) || contains(box, dialog)));
  if (inDialog || extentOf(page(), direction).range > SLACK) return inDialog ?? page();
  const isInView = (box: Element) => overlaps(box.getBoundingClientRect(), viewport());
  const anyInView = () => descendantsOf(page()).find((box) => canScroll(box, direction) && isInView(box));
  return commonest(scrollers) ?? anyInView() ?? page();
}

export function canScroll(box: Element, direction: Direction, overflows = /auto|scroll/): boolean {
  if (box === page() || extentOf(box, direction).range < 2) return false;
  return overflows.test(getComputedStyle(box)[isSideways(direction) ? 'overflowX' : 'overflowY']);
}

/** `offset` counts from the top or the left, also where the browser counts back from the far end. */
function extentOf(box: Element, direction: Direction): { offset: number; range: number; view: number } {
  const [position, size, view] = isSideways(direction)
    ? [box.scrollLeft, box.scrollWidth, box.clientWidth]
    : [box.scrollTop, box.scrollHeight, box.clientHeight];
  const style = getComputedStyle(box);
  const isReversed = isSideways(direction) ? style.direction === 'rtl' : style.flexDirection === 'column-reverse';
  return { offset: isReversed ? size - view + position : position, range: size - view, view };
}

function distanceOf(scroller: Element, direction: Direction): { left: number; top: number } {
  const { range, view } = extentOf(scroller, direction);
  const stride = Math.min(view || innerHeight, isSideways(direction) ? innerWidth : innerHeight) * STRIDE;
  const distance = (isToEnd(direction) ? Math.max(range, stride) : stride) * (isBackward(direction) ? -1 : 1);
  return isSideways(direction) ? { left: distance, top: 0 } : { left: 0, top: distance };
}

export function scrollToward(scroller: Element, direction: Direction): void {
  scroller.scrollBy({ ...distanceOf(scroller, direction), behavior: 'instant' });
  // The browser sends `scroll` as it paints, which a hidden tab never does.
  if (document.hidden)
    fire(scroller === page() ? document : scroller, new Event('scroll', { bubbles: scroller === page() }));
}

function turnWheel(over: Element, scroller: Element, direction: Direction, context: ActionContext): boolean {
  const { left: deltaX, top: deltaY } = distanceOf(scroller, direction);
  return fire(over, new WheelEvent('wheel', { ...context.pointer.init(), deltaX, deltaY }));
}
