import { Failure } from '../../lib/failure';
import { shorten } from '../../lib/text';
import type { Box, Navigation, Snapshot } from '../../protocol/page-reading';
import { BEHIND_DIALOG } from '../../protocol/view-lines';
import { overlaps, viewport } from '../dom/boxes';
import { describe } from '../dom/describe';
import { DomCache } from '../dom/dom-cache';
import { drawnText } from '../dom/editor-text';
import { isKeySink, surfaceOf } from '../dom/key-sinks';
import { lastingKeyOf, siteKeyOf } from '../dom/meaning';
import { holds, matches } from '../dom/members';
import type { Refs } from '../dom/refs';
import { isSiteNavigation, NOTICES } from '../dom/regions';
import { isEditingHost } from '../dom/roles';
import { HEADINGS } from '../dom/rows';
import { searchIn } from '../dom/searches';
import { maskAddress, redact } from '../dom/secrets';
import { optionLabelsOf, valueOfField } from '../dom/state';
import { stripUnseen } from '../dom/text';
import { isVisible } from '../dom/visibility';
import { defuse } from '../dom/wording';
import { withCutsMarked } from './cuts';
import type { Frames } from './frames';
import { headingLevelOf, isRow } from './layout';
import { type Line, marksIn, showsLoading } from './lines';
import { outlineOf } from './outline';
import { cleanText, renderLine } from './render';
import { MOST_ELEMENTS, Walk } from './walk';

/** A page this small is read whole even for its view, so that a change anywhere in it can be reported. */
const SMALL_PAGE = 800;
const MOST_NOTICES = 10;
const MOST_NOTICE_LINES = 10;
const TOO_LARGE = `The rest is not shown: the page has over ${MOST_ELEMENTS} elements, or nests them too deeply.`;

/** The address that the gate knows this document by. A blank or srcdoc frame has its parent's origin. */
export const addressOfDocument = () => (location.protocol === 'about:' ? origin : maskAddress(location.href));
export const isPdf = () => document.contentType === 'application/pdf';

export const walkWhole = (root: Element, cache: DomCache) =>
  new Walk(root, { clip: viewport(), thoroughFor: Number.POSITIVE_INFINITY }, cache);

export class Snapshotter {
  private readonly cache = new DomCache();

  constructor(
    private readonly refs: Refs,
    private readonly frames: Frames,
  ) {}

  view(clip: Box | undefined): Snapshot {
    const isSmall = document.getElementsByTagName('*').item(SMALL_PAGE) === null;
    const reach = { clip: clip ?? viewport(), thoroughFor: isSmall ? 2 * SMALL_PAGE : 0 };
    const walk = new Walk(document.documentElement, reach, this.cache);
    const { dialogs, page } = walk.lines;
    const seen = withCutsMarked(
      page.filter((line) => line.inView),
      reach.clip,
    );
    const shown = this.compose(dialogs, seen, walk);
    const beyond = walk.isWhole ? page.filter((line) => !line.inView) : this.noticesBeyond(reach.clip);
    const scrollers = [...dialogs, ...seen].map(({ block }) => block.scrollTop + block.scrollLeft).filter(Boolean);
    return {
      ...shown,
      isBlank: shown.isBlank && page.length === 0,
      beyond: beyond.map((line) => renderLine(line, this.refs, this.cache)).filter(Boolean),
      isWhole: walk.isWhole,
      placeholders: [...dialogs, ...seen].filter(showsLoading).length,
      ...outlineOf(this.refs, this.cache),
      scroll: [scrollX, scrollY, ...scrollers].join(),
      refDigests: this.refs.digestsOf(elementsOf([...dialogs, ...seen, ...beyond]), lastingKeyOf, this.cache),
      navigation: this.navigationIn(seen),
    };
  }

  private navigationIn(seen: Line[]): Navigation {
    const { refs, cache } = this;
    const lines = seen.filter(({ block, frame }) => !frame && isSiteNavigation(cache.at(block)));
    return {
      lines: lines.map((line) => renderLine(line, refs, cache)),
      refDigests: refs.digestsOf(elementsOf(lines), siteKeyOf, cache),
    };
  }

  page(): Snapshot {
    const walk = walkWhole(document.documentElement, this.cache);
    const { dialogs, page } = walk.lines;
    return this.compose(dialogs, page, walk);
  }

  /** An element's content; for a heading, its section; for a field, all its text or options. */
  part(ref: string): Snapshot {
    const element = this.refs.resolve(ref);
    if (!isVisible(element, this.cache)) throw new Failure(`[${ref}] is hidden now.`, 'Use read_page without a ref.');
    const details = this.detailsOf(element);
    if (details)
      return {
        ...this.compose([], []),
        isBlank: false,
        lines: [describe(element, this.refs, this.cache), ...details],
      };
    if (matches(element, 'h1, h2, h3, h4, h5, h6, [role=heading]')) {
      const section = sectionOf(element, walkWhole(document.documentElement, this.cache).allLines, this.cache);
      if (section.length > 0) return this.compose([], section);
    }
    const walk = walkWhole(isKeySink(element) ? surfaceOf(element) : element, this.cache);
    return this.compose([], walk.allLines, walk);
  }

  private detailsOf(field: Element): string[] | undefined {
    if (field instanceof HTMLSelectElement) return optionLabelsOf(field, this.cache).map(defuse);
    const linesOf = (text = '') => defuse(stripUnseen(text)).split('\n');
    if (isKeySink(field)) {
      const text = drawnText(surfaceOf(field));
      return text ? linesOf(redact(text, this.cache)) : undefined;
    }
    return matches(field, 'input, textarea') || isEditingHost(field)
      ? linesOf(valueOfField(field, this.cache))
      : undefined;
  }

  private compose(dialogs: Line[], page: Line[], walk?: Walk): Snapshot {
    const lines: string[] = [];
    const sources: (Line | undefined)[] = [];
    const add = (text: string, source?: Line) => {
      if (text === '') return;
      lines.push(text);
      sources.push(source);
    };
    for (const line of dialogs) add(renderLine(line, this.refs, this.cache), line);
    if (dialogs.length > 0 && page.length > 0) add(BEHIND_DIALOG);
    for (const line of page) add(renderLine(line, this.refs, this.cache), line);
    if (walk?.isCut) add(TOO_LARGE);
    return {
      url: addressOfDocument(),
      title: defuse(shorten(cleanText(document.title, this.cache), 120)),
      document: String(performance.timeOrigin),
      isPdf: isPdf(),
      isBlank: lines.length === 0,
      lines,
      frames: this.frames.slotsIn(sources),
      beyond: [],
      isWhole: true,
      placeholders: 0,
      outline: [],
      extent: '',
      scroll: '',
      refDigests: {},
      navigation: { lines: [], refDigests: {} },
    };
  }

  private noticesBeyond(clip: Box): Line[] {
    const notices = searchIn(document, NOTICES).filter((notice) => {
      const { box } = this.cache.at(notice);
      return box.height > 0 && box.height < innerHeight && !overlaps(box, clip) && isVisible(notice, this.cache);
    });
    const outermost = notices.filter((notice, index) => !holds(notices[index - 1], notice)).slice(0, MOST_NOTICES);
    return outermost.flatMap((notice) => walkWhole(notice, this.cache).allLines.slice(0, MOST_NOTICE_LINES));
  }
}

const elementsOf = (lines: Line[]) => marksIn(lines).map(({ element }) => element);

/** From a heading up to the next one of its level or above. */
function sectionOf(heading: Element, lines: Line[], cache: DomCache): Line[] {
  const levels = lines.map(({ level, block }) => {
    // A heading may share its line with a button.
    const inner = level === 0 && isRow(cache.at(block), '') && block.querySelector(HEADINGS);
    return inner ? headingLevelOf(inner) : level;
  });
  const start = lines.findIndex(({ block }, index) => levels[index] && holds(block, heading));
  const own = levels[start];
  if (own === undefined) return [];
  const end = levels.findIndex((level, index) => index > start && level > 0 && level <= own);
  return lines.slice(start, end < 0 ? undefined : end);
}
