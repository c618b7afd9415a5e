// The tree as it is drawn: shadow roots, open or closed, stand in for their hosts' children, and slots are filled.

import { extension } from './extension';
import { matches, parentElementOf } from './members';

// https://dom.spec.whatwg.org/#valid-shadow-host-name
const SHADOW_HOSTS = new Set(
  'div span section article aside main nav header footer p blockquote body h1 h2 h3 h4 h5 h6'.split(' '),
);

export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

export function shadowRootOf(element: Element): ShadowRoot | null {
  const tag = element.localName;
  if (!(SHADOW_HOSTS.has(tag) || tag.includes('-')) || !(element instanceof HTMLElement)) return null;
  const chromeDom = extension().dom;
  if (chromeDom) return chromeDom.openOrClosedShadowRoot(element);
  return (element as { openOrClosedShadowRoot?: ShadowRoot }).openOrClosedShadowRoot ?? null;
}

const assignedTo = (element: Element): Node[] | undefined => {
  const assigned =
    element.localName === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : undefined;
  return assigned?.length ? assigned : undefined;
};

export function childrenOf(element: Element, root = shadowRootOf(element), most = Number.POSITIVE_INFINITY): Node[] {
  const assigned = assignedTo(element);
  if (assigned) return assigned;
  const children: Node[] = [];
  for (let child = (root ?? element).firstChild; child && children.length < most; child = child.nextSibling) {
    children.push(child);
  }
  return children;
}

/** As `childrenOf`, for picking a few out of very many. */
export const childListOf = (element: Element, root: ShadowRoot | null): ArrayLike<Node> =>
  assignedTo(element) ?? (root ?? element).childNodes;

export function parentOf(node: Node, rootOf = shadowRootOf): Element | null {
  const parent = parentElementOf(node);
  if (!parent) return node.parentNode instanceof ShadowRoot ? node.parentNode.host : null;
  // `assignedSlot` keeps a closed root's slots to itself.
  const slots = rootOf(parent)?.querySelectorAll('slot');
  return (slots && [...slots].find((slot) => slot.assignedNodes().includes(node))) ?? parent;
}

/** The element itself, then each ancestor. */
export function* ancestorsOf(element: Element): Generator<Element> {
  for (let current: Element | null = element; current; current = parentOf(current)) yield current;
}

/** The ancestor that many levels up, or else the root. */
export const ancestorAt = (element: Element, levels: number): Element =>
  [...ancestorsOf(element).take(levels + 1)].at(-1) ?? element;

export function closest(element: Element, test: string | ((candidate: Element) => boolean)): Element | undefined {
  for (const candidate of ancestorsOf(element)) {
    if (typeof test === 'string' ? matches(candidate, test) : test(candidate)) return candidate;
  }
  return undefined;
}

export function contains(ancestor: Element, element: Element): boolean {
  return closest(element, (candidate) => candidate === ancestor) !== undefined;
}

/** Every element below `root`, in reading order. */
export function* descendantsOf(root: Element): Generator<Element> {
  const pending = childrenOf(root).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!isElement(node)) continue;
    yield node;
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused) {
    const inner = shadowRootOf(focused)?.activeElement;
    if (!inner) break;
    focused = inner;
  }
  return focused;
}

/** The innermost element drawn at a point of the viewport. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const root = shadowRootOf(hit);
    const inner = root?.elementFromPoint(x, y);
    if (!inner || inner.getRootNode() !== root) break;
    hit = inner;
  }
  return hit;
}

/** The elements that an attribute such as `aria-labelledby` lists by id. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.trim();
  if (!ids || !element.isConnected) return [];
  const root = element.getRootNode() as Document | ShadowRoot;
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}
