// In Chrome a field named "matches", "contains" or "children" hides that member of its form, so these go by the prototype.

export const matches = (element: Element | null | undefined, selector: string): boolean =>
  element ? Element.prototype.matches.call(element, selector) : false;

/** Within one tree, as `Node.contains`. */
export const holds = (outer: Node | null | undefined, inner: Node | null | undefined): boolean =>
  outer ? Node.prototype.contains.call(outer, inner ?? null) : false;

export const nearest = (element: Element | null, selector: string): Element | null =>
  element && Element.prototype.closest.call(element, selector);

export const elementsIn = (parent: ParentNode | null): Element[] =>
  parent ? [...(parent instanceof HTMLFormElement ? parent.querySelectorAll(':scope > *') : parent.children)] : [];

export const parentElementOf = (node: Node): Element | null => Reflect.get(Node.prototype, 'parentElement', node);
