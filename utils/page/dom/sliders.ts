// A slider that declares no role: a small thumb on a long track.

import { closest } from './tree';

/** A track is at least this many times as long as its thumb. */
export const TRACK_RATIO = 3;
const THUMB = /handle|thumb|knob/i;
const SLIDER = /slider|range|track/i;
const LARGEST_THUMB = 48;

export function isBareThumb(element: Element): boolean {
  const own = element.getAttribute('class') ?? '';
  if (!THUMB.test(own) || element.hasAttribute('role') || element.querySelector('input, [role]')) return false;
  const classes = `${own} ${element.parentElement?.getAttribute('class')}`;
  const { width, height } = element.getBoundingClientRect();
  return (
    SLIDER.test(classes) &&
    !/scroll|switch|toggle/i.test(classes) &&
    width > 0 &&
    Math.max(width, height) <= LARGEST_THUMB
  );
}

/** The track's box, which way it runs, and how far along it the thumb is, from 0 to 1. */
export function trackOf(
  thumb: Element,
): { box: DOMRect; isVertical: boolean; isLeftward: boolean; share: number } | undefined {
  const own = thumb.getBoundingClientRect();
  const isLong = ({ width, height }: DOMRect) => width > own.width * TRACK_RATIO || height > own.height * TRACK_RATIO;
  const box = closest(thumb, (each) => isLong(each.getBoundingClientRect()))?.getBoundingClientRect();
  if (!box) return undefined;
  const isVertical = box.height > box.width;
  const share = isVertical
    ? (box.bottom - own.top - own.height / 2) / box.height
    : (own.left + own.width / 2 - box.left) / box.width;
  const isLeftward = !isVertical && getComputedStyle(thumb).direction === 'rtl';
  return { box, isVertical, isLeftward, share: Math.min(Math.max(isLeftward ? 1 - share : share, 0), 1) };
}
