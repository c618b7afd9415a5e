import { done } from '../../lib/replies';
import { fold, hasPhrase, toQuery } from '../../lib/search';
import type { Handlers } from '../../protocol/calls';
import type { readingCalls } from '../../protocol/page-reading';
import { viewport } from '../dom/boxes';
import { describe, targetOf } from '../dom/describe';
import { DomCache } from '../dom/dom-cache';
import type { Refs } from '../dom/refs';
import { valueOfField } from '../dom/state';
import { hasMoreOnHover } from './entries';
import { Finder, plainTextOf } from './find';
import type { Frames } from './frames';
import { type Line, marksIn } from './lines';
import { locate } from './locate';
import { openerOf } from './openers';
import { addressOfDocument, isPdf, Snapshotter, walkWhole } from './snapshot';
import { survey } from './survey';
import { readTable } from './table';
import { Walk } from './walk';

export function createReadingHandlers(refs: Refs, frames: Frames): Handlers<typeof readingCalls> {
  const about = (lines: Line[]) => ({
    url: addressOfDocument(),
    isBlank: lines.length === 0,
    isPdf: isPdf(),
    frames: frames.slotsIn(lines),
  });
  return {
    snapshot({ scope, ref, clip, refDigests }) {
      const snapshotter = new Snapshotter(refs, frames);
      if (ref !== undefined) return snapshotter.part(ref);
      return scope === 'page' ? snapshotter.page() : refs.inheriting(refDigests, () => snapshotter.view(clip));
    },
    find({ most, ...wanted }) {
      const cache = new DomCache();
      const lines = walkWhole(document.documentElement, cache).allLines;
      const found = new Finder(wanted, refs, cache).search(lines, most);
      const opener = found.total === 0 ? openerOf(wanted.text, lines, cache) : undefined;
      return {
        ...about(lines),
        ...found,
        opener: opener && describe(opener, refs, cache),
        hasMoreOnHover: found.total === 0 && lines.some(hasMoreOnHover),
      };
    },
    locate({ role, name }) {
      const cache = new DomCache();
      const { elements, lines } = locate(role, name, cache);
      return { ...about(lines), targets: elements.map((element) => targetOf(element, refs, cache)) };
    },
    hasText({ text }) {
      const cache = new DomCache();
      const lines = walkWhole(document.documentElement, cache).allLines;
      const pageText = lines.map((line) => plainTextOf(line, cache)).join(' ');
      const values = marksIn(lines).map(
        ({ element, kind }) => (kind === 'control' && valueOfField(element, cache)) || '',
      );
      const isIn = (whole: string) => hasPhrase(toQuery(text), fold(whole));
      return { ...about(lines), found: isIn(pageText), isInField: values.some(isIn) };
    },
    survey({ clip = viewport() }) {
      const cache = new DomCache();
      const lines = new Walk(document.documentElement, { clip, thoroughFor: 0 }, cache).allLines.filter(
        (line) => line.inView,
      );
      // A frame that holds only a picture still shows on a screenshot.
      return {
        ...about(lines),
        isBlank: false,
        width: innerWidth,
        height: innerHeight,
        ...survey(lines, clip, refs, cache),
      };
    },
    readTable: ({ ref }) => ({ url: addressOfDocument(), ...readTable(refs.resolve(ref), new DomCache()) }),
    expectGreetings: () => done(frames.expectGreetings()),
    greetParent: ({ id }) => done(frames.greetParent(id)),
    identifyFrames: ({ keys, greeters }) => frames.identify(keys, greeters),
  };
}
