import { Glance } from './glance';
import { isVisible } from './visibility';

const FIELD_TAGS = new Set(['input', 'select', 'textarea', 'button', 'meter', 'progress', 'output']);

/** As `element.labels`, which searches the whole document for each field. */
export function labelsOf(element: Element, glance = new Glance()): HTMLLabelElement[] {
  if (!FIELD_TAGS.has(element.localName) || !element.isConnected) return [];
  return glance.once(labelsByField, element.getRootNode() as Document | ShadowRoot).get(element) ?? [];
}

function labelsByField(root: Document | ShadowRoot): Map<Element, HTMLLabelElement[]> {
  const labels = new Map<Element, HTMLLabelElement[]>();
  for (const label of root.querySelectorAll('label')) {
    const { control } = label;
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  return labels;
}

/** The field that a label stands for; any other element stands for itself. */
export function fieldOf(element: Element): Element {
  return (element.localName === 'label' && (element as HTMLLabelElement).control) || element;
}

/** A styled checkbox, radio or file picker is often a hidden input: a person clicks its label. */
export function standsInForField(label: Element, glance: Glance): boolean {
  const field = fieldOf(label);
  return field.matches('input:is([type=checkbox], [type=radio], [type=file])') && !isSeenField(field, glance);
}

export function isSeenField(field: Element, glance: Glance): boolean {
  const { width, height } = field.getBoundingClientRect();
  return width > 1 && height > 1 && isVisible(field, glance);
}
