import type { CachedElement } from './cached-element';
import { matchesOnHover } from './hover-rules';
import { ligatureOf } from './ligatures';
import { matches } from './members';
import { descendantsOf, isText } from './tree';

const ICON_SIZES = { least: 8, most: 64 };
const ICON_CLASS =
  /(?:^|\s)(?:fa|bi|mdi|ti|ri|pi|bx|lucide|feather|octicon|glyphicon|anticon|(?:[a-z]+-)?icon)[-_]+([a-z][\w-]*)/gi;
const ICON_STYLES = /^(?:solid|regular|light|brands|fw|xs|sm|md|lg|xl|small|large|only|button|btn|wrapper|icon)$/i;
/** Its name, without a size or a version such as `_16x16` or `.3f9a1c`. */
const PICTURE_FILE = /(?:^|\/)([a-z][a-z_-]{0,28}[a-z])(?:\d\d|[-_.@][\w@.]{1,20})?\.(?:svg|png|gif|webp)\b/i;
const MOST_PARTS = 6;
const MOST_WRAPPERS = 3;
/** More classes than this are utilities, which say how a thing looks and not what it is. */
const MOST_CLASSES = 4;
const MOST_WORDS = 3;
const LAYOUT_CLASS =
  /^(?:css|sc|jsx|ng|is|has|text|bg|border|flex|items|justify|cursor|rounded|shadow|transition|opacity|duration|float|pull|inline|[whmp][xytblr]?)(?:-|$)/;
/** Among them the states, which would rename a control as it is used. */
const PLAIN_WORDS =
  /^(?:btn|button|(?:ant)?icon|img|image|svg|item|link|wrapper|container|inner|root|default|primary|secondary|font|size|small|medium|large|mui|block|hidden|relative|absolute|clickable|draggable|active|selected|checked|disabled|hover|hovered|focus|focused|state|corner|all|open|off)$/;

export const isLayoutClass = (name: string): boolean => LAYOUT_CLASS.test(name);

const isIconSized = ({ box: { width, height } }: CachedElement) =>
  Math.min(width, height) >= ICON_SIZES.least && Math.max(width, height) <= ICON_SIZES.most;

/** A small picture that pages use as a button without saying so: alone in its box, or beside a field. */
export function isBareIcon(cached: CachedElement): boolean {
  const { element, tag } = cached;
  const picture = tag === 'svg' ? element : element.firstElementChild;
  if (picture?.localName !== 'svg') return false;
  const isSetApart =
    picture === element
      ? matches(element, 'input ~ svg, textarea ~ svg')
      : matches(element, 'div, span, a, i') &&
        element.childElementCount === 1 &&
        element.textContent.trim() === picture.textContent.trim();
  if (!isSetApart || cached.style.all.pointerEvents === 'none') return false;
  return isIconSized(cached.cache.at(picture)) && !leadsText(cached);
}

/** An empty box of an icon's size, which a style sheet draws and gives the pointer when it is hovered. */
export function isStyledIcon(cached: CachedElement): boolean {
  const { element } = cached;
  if (element.firstChild || !element.hasAttribute('class') || cached.cursor === 'pointer') return false;
  return isIconSized(cached) && matchesOnHover(cached, 'pointing');
}

/** An empty box with a picture: one with a tooltip and an edge, as a toolbar's button has, or one that is called a checkbox. */
export function isPictureTile(cached: CachedElement): boolean {
  const { element, tag } = cached;
  if (tag !== 'div' || element.firstElementChild) return false;
  const isTickBox = matches(element, '[class$=checkbox i]:not(label *, input + *, [role=checkbox] *)');
  if (!(isTickBox || element.hasAttribute('title')) || element.textContent.trim()) return false;
  const style = cached.style.all;
  return style.backgroundImage !== 'none' && (isTickBox || style.borderTopWidth !== '0px') && isIconSized(cached);
}

/** For a control whose icon follows no convention: the file that a style sheet draws it with, or its own class. */
export function styledNameOf({ element, cache }: CachedElement): string {
  const parts = withFirstParts(element, MOST_WRAPPERS);
  const styles = parts.flatMap((part) => [cache.at(part).style.all, getComputedStyle(part, '::before')]);
  const file = styles
    .map((style) => style.backgroundImage + style.maskImage + style.content)
    .join()
    .match(PICTURE_FILE)?.[1];
  const classes = parts.flatMap(tellingClassesOf);
  const names = [
    ...(file && !/sprite|icons/i.test(file) ? [file] : []),
    ...[...classes, element.getAttribute('data-testid') ?? ''].filter(
      (name) => /^[a-z_-]{3,40}$/i.test(name) && !LAYOUT_CLASS.test(name),
    ),
  ];
  const wordsIn = (name: string) =>
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .split(/[ _-]+/)
      .filter((word) => word.length > 2 && !PLAIN_WORDS.test(word));
  // Generated classes are runs of letters that cannot be pronounced.
  const isWorded = (words: string[]) =>
    words.length > 0 && words.every((word) => /[aeiouy]/.test(word) && !/[^aeiouy]{5}/.test(word));
  const words = [...new Set(names.map(wordsIn).filter(isWorded).flat())];
  return words.slice(-MOST_WORDS).join(' ');
}

/** Beside the class of a styled component stands another of a few random letters. */
function tellingClassesOf({ classList: [...classes] }: Element): string[] {
  if (classes.length > MOST_CLASSES) return [];
  const isStyled = classes.some((name) => name.startsWith('sc-'));
  return classes.filter((name) => !(isStyled && /^[a-z]{5,6}$/i.test(name)));
}

/** A control and the boxes that lead down to its icon, whose class says the most and so comes last. */
function withFirstParts(box: Element, levels: number): Element[] {
  const inner = levels > 0 && box.firstElementChild;
  return inner ? [box, ...withFirstParts(inner, inner.localName === 'svg' ? 0 : levels - 1)] : [box];
}

/** An icon in front of words on its line is their ornament. */
function leadsText({ element: icon, style, box, cache }: CachedElement): boolean {
  const next = icon.nextSibling;
  if (next && isText(next) && next.data.trim()) return style.display.startsWith('inline');
  const beside = icon.nextElementSibling;
  if (!beside?.textContent.trim() || matches(beside, 'button, a, [role]:not(span)')) return false;
  const { top, height } = cache.at(beside).box;
  return top < box.bottom - 1 && height > 0;
}

/** What the markup calls the icon in a control, such as "trash". */
export function iconNameOf(control: Element): string {
  return descendantsOf(control).take(MOST_PARTS).map(ownIconName).find(Boolean) ?? ownIconName(control);
}

function ownIconName(element: Element): string {
  const classes = [...(element.getAttribute('class') ?? '').matchAll(ICON_CLASS)].map((match) => match[1] ?? '');
  const name =
    // Its collection comes first, as in "mdi:home".
    element.getAttribute('data-icon')?.replace(/^.*:/, '') ??
    element.getAttribute('data-testid')?.match(/^(\w+)Icon$/)?.[1] ??
    (element.localName.endsWith('icon') ? (element.getAttribute('name') ?? element.getAttribute('icon')) : null) ??
    (ligatureOf(element) || null) ??
    classes.find((word) => !ICON_STYLES.test(word)) ??
    fileNameOf(element);
  return name
    .replace(/[\W_]+/g, ' ')
    .trim()
    .slice(0, 30);
}

function fileNameOf(element: Element): string {
  if (element.localName === 'use') {
    return (element.getAttribute('href') ?? element.getAttribute('xlink:href'))?.split('#')[1] ?? '';
  }
  return (matches(element, 'img, input[type=image]') && element.getAttribute('src')?.match(PICTURE_FILE)?.[1]) || '';
}
