// A frame cannot tell where it lies in its parent or what covers it there, so the parent is asked.

import type { Handlers } from '../../protocol/calls';
import type { actingCalls, Locator } from '../../protocol/page-acting';
import { matches } from '../dom/members';
import { elementAt, focusedElement } from '../dom/tree';
import type { Frames } from '../reading/frames';
import { findSpot, obstacleTo } from './aim';
import { hasScrollArea } from './scroll';

export function createFrameHandlers(frames: Frames): Handlers<typeof actingCalls> {
  return {
    innerFrame({ locator }) {
      const element = elementToward(locator);
      const slots = element && matches(element, 'iframe, frame') ? [frames.slotOf(element)] : [];
      // Nothing of the document is read.
      return { url: location.href, isBlank: true, frames: slots };
    },
    reachFrame({ id }) {
      const frame = frames.elementOf(id);
      if (frame && !findSpot(frame)) throw obstacleTo(frame, 'The frame that holds it');
      return {};
    },
  };
}

function elementToward(locator: Locator): Element | null {
  if (locator === 'focus') return focusedElement();
  if (locator === 'scroll') return hasScrollArea() ? null : elementAt(innerWidth / 2, innerHeight / 2);
  return elementAt(locator.x, locator.y);
}
