import type { Box } from '../../protocol/page-reading';
import type { Colour } from './contrast';
import type { DomCache } from './dom-cache';
import type { Pieces } from './rows';
import { childrenOf, shadowRootOf } from './tree';

export interface Rectangle extends Box {
  width: number;
  height: number;
}

/** A computed style, with the properties that are asked most read once. */
export interface Style {
  all: CSSStyleDeclaration;
  display: string;
  position: string;
}

/**
 * An element in a `DomCache`. Each fact is read from the page when it is first wanted.
 * A snapshot asks dozens of questions of every element, so the commonest answers have fields here:
 * looking them up with `DomCache.once` would cost more than the page's own answers do.
 */
export class CachedElement {
  readonly tag: string;

  // Each of these belongs to the one function that works it out. Null stands for "none".
  role?: string;
  controlRole?: string | null;
  name?: string;
  isNamedByLooks?: boolean;
  conceals?: boolean;
  isConcealed?: boolean;
  isPinnedAway?: boolean;
  showsText?: boolean;
  clips?: boolean;
  clipperOfContent?: CachedElement | null;
  backdrop?: Colour | null;
  pieces?: Pieces;

  private knownStyle?: Style;
  private knownBox?: Rectangle;
  private knownVisibility?: string;
  private knownCursor?: string;
  private knownRoot?: ShadowRoot | null;
  private knownContents?: (CachedElement | Text)[];

  constructor(
    readonly element: Element,
    /** In the tree as it is drawn. */
    readonly parent: CachedElement | undefined,
    readonly cache: DomCache,
  ) {
    this.tag = element.localName;
  }

  get style(): Style {
    if (this.knownStyle) return this.knownStyle;
    const all = getComputedStyle(this.element);
    const { display } = all;
    // An inline box is static or relative, and the two are alike to us.
    this.knownStyle = { all, display, position: display === 'inline' ? 'static' : all.position };
    return this.knownStyle;
  }

  get box(): Rectangle {
    if (this.knownBox) return this.knownBox;
    const { left, top, width, height } = this.element.getBoundingClientRect();
    this.knownBox = { left, top, width, height, right: left + width, bottom: top + height };
    return this.knownBox;
  }

  /** By `visibility` alone. */
  get isPainted(): boolean {
    this.knownVisibility ??= this.style.all.visibility;
    return this.knownVisibility === 'visible';
  }

  /** It is out of the flow, as a popup is. */
  get floats(): boolean {
    return this.style.position === 'absolute' || this.style.position === 'fixed';
  }

  get cursor(): string {
    this.knownCursor ??= this.style.all.cursor;
    return this.knownCursor;
  }

  get shadowRoot(): ShadowRoot | null {
    if (this.knownRoot === undefined) this.knownRoot = shadowRootOf(this.element);
    return this.knownRoot;
  }

  /** The elements and texts that are drawn in it. */
  get contents(): (CachedElement | Text)[] {
    this.knownContents ??= this.adopt(childrenOf(this.element, this.shadowRoot));
    return this.knownContents;
  }

  /** At least the start of `contents`, for a reader that stops early. */
  firstContents(most: number): (CachedElement | Text)[] {
    if (this.knownContents) return this.knownContents;
    const children = childrenOf(this.element, this.shadowRoot, most);
    const contents = this.adopt(children);
    if (children.length < most) this.knownContents = contents;
    return contents;
  }

  /** Some of its children, as `contents` gives them. */
  adopt(children: Node[]): (CachedElement | Text)[] {
    const contents: (CachedElement | Text)[] = [];
    for (const child of children) {
      const type = child.nodeType;
      if (type === Node.ELEMENT_NODE) contents.push(this.cache.at(child as Element, this));
      else if (type === Node.TEXT_NODE) contents.push(child as Text);
    }
    return contents;
  }
}
