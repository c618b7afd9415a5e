import type { Handlers } from '../../protocol/calls';
import type { collectingCalls } from '../../protocol/page-collecting';
import type { Refs } from '../dom/refs';
import { isVisible } from '../dom/visibility';
import { addressOfDocument } from '../reading/snapshot';
import { sourceOf } from '../recording/sources';
import { readCached, watchDownloads } from './downloads';
import { findList, listAt, markOf } from './lists';
import { findNext, markNext } from './next';
import { mainPaneOf } from './panes';
import { Sweep } from './sweep';

/** `draw` resolves once the page has had a frame to draw in. `ended` aborts when the page is given back. */
export function createCollectingHandlers(
  refs: Refs,
  draw: () => Promise<void>,
  ended: AbortSignal,
): Handlers<typeof collectingCalls> {
  let sweep: Sweep | undefined;
  return {
    markList({ ref }) {
      sweep = new Sweep(mainPaneOf(listAt(refs.resolve(ref))), draw);
      return { ...markOf(sweep.list), source: sourceOf(sweep.list) };
    },
    markNext: ({ ref }) => markNext(refs.resolve(ref)),
    async gatherRows({ list: mark, mayBeReplaced }) {
      const list = sweep && isVisible(sweep.list) ? sweep.list : findList(mark);
      if (!list) return null;
      let batch = sweep?.list === list ? await sweep.gather(mayBeReplaced) : undefined;
      if (!batch) {
        sweep = new Sweep(list, draw);
        batch = await sweep.gather(false);
      }
      return batch ? { url: addressOfDocument(), ...batch } : null;
    },
    findNext({ next, presses }) {
      const control = findNext(next, presses);
      return control ? refs.refOf(control) : null;
    },
    ...watchDownloads(ended),
    readCached: ({ url }) => readCached(url),
  };
}
