// A file chooser opens only for a person, and its field may be in no document. The page script gets the field instead.
import { CHOOSER_ASKED } from '../../../protocol/probe-marks';
import { isTrace } from './causes';
import type { Probe } from './probe';

export function watchChoosers({ patches, causes }: Probe): void {
  function divert(open: () => void, _: unknown, field: HTMLElement): void {
    const isChooser = field instanceof HTMLInputElement && field.type === 'file';
    if (!isChooser || !isTrace(causes.current)) open();
    else window.dispatchEvent(new FocusEvent(CHOOSER_ASKED, { relatedTarget: field }));
  }

  patches.wrap(HTMLElement.prototype, 'click', divert);
  patches.wrap(HTMLInputElement.prototype, 'showPicker', divert);
}
