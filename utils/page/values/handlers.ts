import { shorten } from '../../lib/text';
import type { Handlers } from '../../protocol/calls';
import type { valueCalls } from '../../protocol/page-values';
import type { Source } from '../../protocol/routines';
import { targetOf } from '../dom/describe';
import { DomCache } from '../dom/dom-cache';
import type { Refs } from '../dom/refs';
import { searchIn } from '../dom/searches';
import { closest } from '../dom/tree';
import type { Frames } from '../reading/frames';
import { locate } from '../reading/locate';
import { addressOfDocument, walkWhole } from '../reading/snapshot';
import { shownWithRole } from '../recording/sources';
import { shownValueOf } from './beside';
import { type Found, findLabelled } from './labelled';
import { asksForLogin } from './login';

const MOST_VALUES = 1000;
const LONGEST_VALUE = 2000;

export function createValueHandlers(refs: Refs, frames: Frames): Handlers<typeof valueCalls> {
  return {
    findValues({ target, label = '', column }) {
      const cache = new DomCache();
      const lines = walkWhole(document.documentElement, cache).allLines;
      const found = target ? findTargets(target, cache) : findLabelled(label, column, cache);
      const values = found.slice(0, MOST_VALUES).map(({ element, text }) => ({
        target: targetOf(element, refs, cache),
        text: shorten(text, LONGEST_VALUE),
        language: closest(element, '[lang]')?.getAttribute('lang') ?? '',
      }));
      return { url: addressOfDocument(), isBlank: lines.length === 0, frames: frames.slotsIn(lines), values };
    },
    checkLogin() {
      const isAsked = asksForLogin(new DomCache());
      const slots = searchIn(document, 'iframe, frame')
        .filter(fillsPage)
        .map((frame) => frames.slotOf(frame));
      return { url: addressOfDocument(), isBlank: !isAsked, frames: slots, isAsked };
    },
  };
}

/** An application may show its pages in a frame, and so its login. */
function fillsPage(frame: Element): boolean {
  const { width, height } = frame.getBoundingClientRect();
  return width * height > (innerWidth * innerHeight) / 4;
}

/** Without a name, `locate` gives only what a view lists, and a heading or a cell is read too. */
function findTargets({ role, name }: Source, cache: DomCache): Found[] {
  const elements = name === undefined ? shownWithRole(role, cache) : locate(role, name, cache).elements;
  return elements.slice(0, MOST_VALUES).map((element) => ({ element, text: shownValueOf(element, cache) }));
}
