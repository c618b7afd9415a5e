import type { FromRecorder, PagePick, RecorderOrder } from '../../protocol/teaching';
import { extension } from '../dom/extension';
import { showBanner } from './banner';
import { watchJourney } from './journey';
import { pick } from './pick';
import { Recorder } from './recorder';

/** Set in the extension's own world once the script has started in this document. */
const STARTED = Symbol.for('errand.recorder');

/** Waits for orders. Until one comes, and after the last has ended, it does not listen to the page. */
export function startRecorderScript(): void {
  if (Reflect.has(globalThis, STARTED)) return;
  Reflect.set(globalThis, STARTED, true);

  let recording: AbortController | undefined;
  let picking: AbortController | undefined;
  let hasArrived = false;
  const recorder = new Recorder(report, () => picking?.signal.aborted === false);

  /** A page that comes back from the back-forward cache may have missed the order to stop. */
  function report(sighting: FromRecorder['recorder']): void {
    void extension()
      .runtime.sendMessage({ recorder: sighting } satisfies FromRecorder)
      .then((isOn) => isOn || recording?.abort());
  }

  /** `document.open()` drops every listener, so each order to record adds them afresh. */
  function record(banner: string): void {
    hasArrived &&= recording?.signal.aborted === false;
    recording?.abort();
    recording = new AbortController();
    recorder.listen(recording.signal);
    if (window !== top) return;
    showBanner(banner, 'recording', recording.signal);
    watchJourney(report, !hasArrived, recording.signal);
    hasArrived = true;
    wakeWhenBackgroundEnds(recording.signal);
  }

  /** Chrome drops a message for a sleeping background if the page is left before that has started. */
  function wakeWhenBackgroundEnds(signal: AbortSignal): void {
    const port = extension().runtime.connect();
    port.onDisconnect.addListener(() => signal.aborted || report('renew'));
    signal.addEventListener('abort', () => port.disconnect());
  }

  function obey(message: unknown, _: unknown, reply: (picked: PagePick) => void): true | undefined {
    const order = message as RecorderOrder;
    if (order.order === 'record') record(order.banner);
    if (order.order === 'stopRecording') {
      recorder.finish();
      recording?.abort();
    }
    if (order.order === 'pick' || order.order === 'stopPicking') picking?.abort();
    if (order.order !== 'pick') return undefined;
    picking = new AbortController();
    if (window === top) showBanner(order.banner, 'picking', picking.signal);
    void pick(order.what, picking).then(reply);
    return true;
  }

  extension().runtime.onMessage.addListener(obey as () => true);
}
