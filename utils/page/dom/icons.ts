import { descendantsOf } from './tree';

const ICON_SIZES = { least: 8, most: 64 };
const ICON_CLASS =
  /(?:^|\s)(?:fa|bi|mdi|ti|ri|pi|bx|lucide|feather|octicon|glyphicon|anticon|(?:[a-z]+-)?icon)[-_]+([a-z][\w-]*)/gi;
const ICON_STYLES = /^(?:solid|regular|light|brands|fw|xs|sm|md|lg|xl|small|large|only|button|btn|wrapper|icon)$/i;
const MOST_PARTS = 6;

/** A small picture with nothing beside it in its box, which pages use as a button without saying so. */
export function isBareIcon(element: Element): boolean {
  const picture = element.firstElementChild;
  if (picture?.localName !== 'svg' || !element.matches('div, span, a, i') || element.childElementCount > 1)
    return false;
  if (element.textContent.trim() !== picture.textContent.trim()) return false;
  const { width, height } = picture.getBoundingClientRect();
  return Math.min(width, height) >= ICON_SIZES.least && Math.max(width, height) <= ICON_SIZES.most;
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
