// Which window a link's or a form's `target` means.

export const baseTarget = (): string => document.querySelector('base[target]')?.getAttribute('target') ?? '';

export const opensNewTab = (target: string): boolean => windowNamed(target) === undefined;

export function windowNamed(target: string): Window | undefined {
  const top = window.top ?? window;
  if (/^(_self|)$/i.test(target)) return window;
  if (/^_(parent|top)$/i.test(target)) return /top/i.test(target) ? top : window.parent;
  return target.toLowerCase() === '_blank' ? undefined : frameNamed(top, target);
}

function frameNamed(view: Window, name: string): Window | undefined {
  if (unlessForeign(() => view.name === name)) return view;
  const children = [...Array(view.length).keys()].map((index) => view[index] as Window);
  // Another origin's window shows its frames by name, and throws on anything else.
  const named = unlessForeign(() => children.find((child) => child === Reflect.get(view, name)));
  return named ?? children.map((child) => frameNamed(child, name)).find((frame) => frame !== undefined);
}

export function unlessForeign<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
