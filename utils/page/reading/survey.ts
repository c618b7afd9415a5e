import type { Box } from '../../protocol/page-reading';
import { intersect, overlaps, toBox } from '../dom/boxes';
import type { DomCache } from '../dom/dom-cache';
import type { Refs } from '../dom/refs';
import { redact, secretKindOfField } from '../dom/secrets';
import { tidy } from '../dom/text';
import { contains, elementAt } from '../dom/tree';
import { type Line, marksIn } from './lines';

/** Where the controls in view are, and where secrets are drawn. */
export function survey(lines: Line[], clip: Box, refs: Refs, cache: DomCache) {
  const elements = marksIn(lines)
    .filter(({ kind }) => kind === 'control' || kind === 'canvas')
    .map(({ element }) => element);
  const controls = elements
    .filter((element) => isOnTop(element, clip, cache))
    .map((element) => ({ ref: refs.refOf(element, cache), box: toBox(cache.at(element).box) }));
  const secrets = [
    ...elements.filter((element) => showsSecret(element, cache)),
    ...lines
      .filter((line) => line.parts.some((part) => typeof part === 'string' && hasSecret(part, cache)))
      .map((line) => line.block),
  ];
  return { controls, secrets: secrets.map((element) => toBox(cache.at(element).box)) };
}

function isOnTop(element: Element, clip: Box, cache: DomCache): boolean {
  if (!overlaps(cache.at(element).box, clip)) return false;
  const { left, top, right, bottom } = intersect(element.getClientRects()[0] ?? cache.at(element).box, clip);
  const hit = elementAt((left + right) / 2, (top + bottom) / 2);
  return hit !== null && (contains(element, hit) || contains(hit, element));
}

function showsSecret(control: Element, cache: DomCache): boolean {
  const isField = control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement;
  if (!isField) return hasSecret(control.textContent, cache);
  return control.value !== '' && (secretKindOfField(control, cache) !== undefined || hasSecret(control.value, cache));
}

const hasSecret = (raw: string, cache: DomCache) => redact(tidy(raw), cache) !== tidy(raw);
