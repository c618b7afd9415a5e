import type { Box } from '../../protocol/page-reading';
import { intersect, overlaps, toBox } from '../dom/boxes';
import type { Glance } from '../dom/glance';
import type { Refs } from '../dom/refs';
import { redact, secretKindOfField } from '../dom/secrets';
import { tidy } from '../dom/text';
import { contains, elementAt } from '../dom/tree';
import { type Line, marksIn } from './lines';

/** Where the controls in view are, and where secrets are drawn. */
export function survey(lines: Line[], clip: Box, refs: Refs, glance: Glance) {
  const elements = marksIn(lines)
    .filter(({ kind }) => kind === 'control' || kind === 'canvas')
    .map(({ element }) => element);
  const controls = elements
    .filter((element) => isOnTop(element, clip, glance))
    .map((element) => ({ ref: refs.refOf(element, glance), box: toBox(glance.at(element).box) }));
  const secrets = [
    ...elements.filter((element) => showsSecret(element, glance)),
    ...lines
      .filter((line) => line.parts.some((part) => typeof part === 'string' && hasSecret(part, glance)))
      .map((line) => line.block),
  ];
  return { controls, secrets: secrets.map((element) => toBox(glance.at(element).box)) };
}

function isOnTop(element: Element, clip: Box, glance: Glance): boolean {
  if (!overlaps(glance.at(element).box, clip)) return false;
  const { left, top, right, bottom } = intersect(element.getClientRects()[0] ?? glance.at(element).box, clip);
  const hit = elementAt((left + right) / 2, (top + bottom) / 2);
  return hit !== null && (contains(element, hit) || contains(hit, element));
}

function showsSecret(control: Element, glance: Glance): boolean {
  const isField = control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement;
  if (!isField) return hasSecret(control.textContent, glance);
  return control.value !== '' && (secretKindOfField(control, glance) !== undefined || hasSecret(control.value, glance));
}

const hasSecret = (raw: string, glance: Glance) => redact(tidy(raw), glance) !== tidy(raw);
