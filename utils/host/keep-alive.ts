import browser from 'webextension-polyfill';

/** Both browsers end a background after 30 s without an extension call, even in the middle of a stream. */
const PULSE_MS = 20_000;
const ALARM = 'resume';

export class KeepAlive {
  private pulse: ReturnType<typeof setInterval> | undefined;

  /** The alarm wakes a background that was killed all the same, which then resumes its runs. */
  set(needed: boolean): void {
    if (!needed) {
      clearInterval(this.pulse);
      this.pulse = undefined;
      void browser.alarms.clear(ALARM);
    } else if (!this.pulse) {
      this.pulse = setInterval(() => browser.runtime.getPlatformInfo(), PULSE_MS);
      void browser.alarms.create(ALARM, { periodInMinutes: 0.5 });
    }
  }
}
