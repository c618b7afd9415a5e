import { SYNTHETIC_POINTER } from '../../../protocol/probe-marks';
import type { Probe } from './probe';

/** Browsers let only a real pointer be captured, and sliders ignore the moves of one that is not. */
export function lendPointerCapture({ patches }: Probe): void {
  let captor: Element | undefined;
  const tell = (element: Element, type: string) =>
    element.dispatchEvent(new PointerEvent(type, { pointerId: SYNTHETIC_POINTER, bubbles: true, composed: true }));

  patches.wrap(Element.prototype, 'setPointerCapture', (original, [id], element) => {
    if (id !== SYNTHETIC_POINTER) return original(id);
    captor = element;
    tell(element, 'gotpointercapture');
  });
  patches.wrap(Element.prototype, 'hasPointerCapture', (original, [id], element) =>
    id === SYNTHETIC_POINTER ? captor === element : original(id),
  );
  patches.wrap(Element.prototype, 'releasePointerCapture', (original, [id], element) => {
    if (id !== SYNTHETIC_POINTER) return original(id);
    if (captor === element) tell(element, 'lostpointercapture');
  });
  patches.listen<PointerEvent>(window, 'lostpointercapture', ({ pointerId }) => {
    if (pointerId === SYNTHETIC_POINTER) captor = undefined;
  });
}
