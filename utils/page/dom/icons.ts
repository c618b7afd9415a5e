import type { CachedElement } from './cached-element';
import { matches } from './members';
import { descendantsOf, isText } from './tree';

const ICON_SIZES = { least: 8, most: 64 };
const ICON_CLASS =
  /(?:^|\s)(?:fa|bi|mdi|ti|ri|pi|bx|lucide|feather|octicon|glyphicon|anticon|(?:[a-z]+-)?icon)[-_]+([a-z][\w-]*)/gi;
const ICON_STYLES = /^(?:solid|regular|light|brands|fw|xs|sm|md|lg|xl|small|large|only|button|btn|wrapper|icon)$/i;
const MOST_PARTS = 6;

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
  if (!isSetApart) return false;
  const { width, height } = cached.cache.at(picture).box;
  return (
    Math.min(width, height) >= ICON_SIZES.least && Math.max(width, height) <= ICON_SIZES.most && !leadsText(cached)
  );
}

/** An icon in front of words on its line is their ornament. */
function leadsText({ element: icon, style, box, cache }: CachedElement): boolean {
  const next = icon.nextSibling;
  if (next && isText(next) && next.data.trim()) return style.display.startsWith('inline');
  const beside = icon.nextElementSibling;
  if (!beside?.textContent.trim() || matches(beside, 'button, a, [role]')) return false;
  const { top, height } = cache.at(beside).box;
  return top < box.bottom - 1 && height > 0;
}

/** What the markup calls the icon in a control, such as "trash". */
export function iconNameOf(control: Element): string {
  let parts = 0;
  for (const part of descendantsOf(control)) {
    const name = ownIconName(part);
    if (name) return name;
    if (++parts === MOST_PARTS) break;
  }
  return ownIconName(control);
}

function ownIconName(element: Element): string {
  const classes = [...(element.getAttribute('class') ?? '').matchAll(ICON_CLASS)].map((match) => match[1] ?? '');
  const name =
    element.getAttribute('data-icon') ??
    element.getAttribute('data-testid')?.match(/^(\w+)Icon$/)?.[1] ??
    (element.localName.endsWith('icon') ? (element.getAttribute('name') ?? element.getAttribute('icon')) : null) ??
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
  return (
    (element.localName === 'img' && element.getAttribute('src')?.match(/([a-z_-]+)\.(?:svg|png|gif)$/i)?.[1]) || ''
  );
}
