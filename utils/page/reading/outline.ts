import type { Snapshot } from '../../protocol/page-reading';
import type { Rectangle } from '../dom/cached-element';
import type { DomCache } from '../dom/dom-cache';
import type { Refs } from '../dom/refs';
import { searchIn } from '../dom/searches';
import { textOf } from '../dom/text';
import { isVisible } from '../dom/visibility';
import { formatControl } from '../dom/wording';
import { headingLevelOf } from './layout';
import { screens } from './render';

const MOST_HEADINGS = { above: 4, below: 10 };
const MOST_CONSIDERED = 300;
const LONGEST_HEADING = 50;
/** Less than this beyond the view is a margin. */
const SLACK = 24;

/** What lies above and below the view of a document. */
export function outlineOf(refs: Refs, cache: DomCache): Pick<Snapshot, 'outline' | 'extent'> {
  const { scrollTop, scrollHeight, scrollWidth } = document.scrollingElement ?? document.documentElement;
  const headings = searchIn(document, 'h1, h2, h3, [role=heading]').slice(0, MOST_CONSIDERED);
  const side = (name: 'above' | 'below', pixels: number, isThere: (box: Rectangle) => boolean) => {
    const there = headings.filter((heading) => isThere(cache.at(heading).box) && isVisible(heading, cache));
    if (pixels <= SLACK && there.length === 0) return [];
    const listed = mostImportant(there, MOST_HEADINGS[name]).map((heading) => {
      const text = textOf(heading, LONGEST_HEADING, cache);
      return ` ${formatControl(refs.refOf(heading, cache), 'heading', text, '')}`;
    });
    const rest = there.length > listed.length ? ` and ${there.length - listed.length} more headings` : '';
    const amount = pixels > SLACK ? screens(pixels, innerHeight) : 'More';
    return [
      { extent: `${amount} ${name}`, more: ` the view${listed.length > 0 ? ':' : '.'}${listed.join('')}${rest}` },
    ];
  };
  const sides = [
    ...side('above', scrollTop, (box) => box.bottom < 0),
    ...side('below', scrollHeight - scrollTop - innerHeight, (box) => box.top >= innerHeight),
    ...(scrollWidth - innerWidth > SLACK ? [{ extent: 'The page also scrolls sideways', more: '.' }] : []),
  ];
  return { outline: sides.map(({ extent, more }) => extent + more), extent: sides.map(({ extent }) => extent).join() };
}

function mostImportant(headings: Element[], most: number): Element[] {
  const kept = new Set(headings.toSorted((a, b) => headingLevelOf(a) - headingLevelOf(b)).slice(0, most));
  return headings.filter((heading) => kept.has(heading));
}
