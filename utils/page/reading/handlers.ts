import type { Handlers } from '../../protocol/calls';
import type { readingCalls } from '../../protocol/page-reading';
import { fold, hasPhrase, toQuery } from '../../protocol/search';
import { viewport } from '../dom/boxes';
import { describe, targetOf } from '../dom/describe';
import { Glance } from '../dom/glance';
import type { Refs } from '../dom/refs';
import { Finder, plainTextOf } from './find';
import type { Frames } from './frames';
import type { Line } from './lines';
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
    snapshot({ scope, ref, clip, legacy }) {
      const snapshotter = new Snapshotter(refs, frames);
      if (ref !== undefined) return snapshotter.part(ref);
      return scope === 'page' ? snapshotter.page() : refs.inheriting(legacy, () => snapshotter.view(clip));
    },
    find({ most, ...wanted }) {
      const glance = new Glance();
      const lines = walkWhole(document.documentElement, glance).allLines;
      const found = new Finder(wanted, refs, glance).search(lines, most);
      const opener = found.total === 0 ? openerOf(wanted.text, lines, glance) : undefined;
      return { ...about(lines), ...found, opener: opener && describe(opener, refs, glance) };
    },
    locate({ role, name }) {
      const glance = new Glance();
      const { elements, lines } = locate(role, name, glance);
      return { ...about(lines), targets: elements.map((element) => targetOf(element, refs, glance)) };
    },
    hasText({ text }) {
      const glance = new Glance();
      const lines = walkWhole(document.documentElement, glance).allLines;
      const pageText = lines.map((line) => plainTextOf(line, glance)).join(' ');
      return { ...about(lines), found: hasPhrase(toQuery(text), fold(pageText)) };
    },
    survey({ clip = viewport() }) {
      const glance = new Glance();
      const lines = new Walk(document.documentElement, { clip, thoroughFor: 0 }, glance).allLines.filter(
        (line) => line.inView,
      );
      // A frame that holds only a picture still shows on a screenshot.
      return {
        ...about(lines),
        isBlank: false,
        width: innerWidth,
        height: innerHeight,
        ...survey(lines, clip, refs, glance),
      };
    },
    readTable: ({ ref }) => ({ url: addressOfDocument(), ...readTable(refs.resolve(ref), new Glance()) }),
    expectGreetings() {
      frames.expectGreetings();
      return {};
    },
    greetParent({ id }) {
      frames.greetParent(id);
      return {};
    },
    identifyFrames: ({ keys, greeters }) => frames.identify(keys, greeters),
  };
}
