// Which window a link's or a form's `target` means.
import { unlessThrown } from './errors';

export const baseTarget = (): string => document.querySelector('base[target]')?.getAttribute('target') ?? '';

export const opensNewTab = (target: string): boolean => windowNamed(target) === undefined;

export function windowNamed(target: string): Window | undefined {
  const top = window.top ?? window;
  if (/^(_self|)$/i.test(target)) return window;
  if (/^_(parent|top)$/i.test(target)) return /top/i.test(target) ? top : window.parent;
  return target.toLowerCase() === '_blank' ? undefined : frameNamed(top, target);
}

function frameNamed(view: Window, name: string): Window | undefined {
  if (unlessThrown(() => view.name === name)) return view;
  const children = [...Array(view.length).keys()].map((index) => view[index] as Window);
  // Another origin's window shows its frames by name, and throws on anything else.
  const named = unlessThrown(() => children.find((child) => child === Reflect.get(view, name)));
  return named ?? children.map((child) => frameNamed(child, name)).find((frame) => frame !== undefined);
}
