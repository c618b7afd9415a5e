import type { FromRecorder, Sighting } from '../../protocol/teaching';
import { matches } from '../dom/members';
import { focusedElement } from '../dom/tree';
import { trustedEvents } from './events';
import { Fields } from './fields';
import { sightingOfKey, sightingOfTab } from './keys';
import { Pointer } from './pointer';
import { Popups } from './popups';
import { watchStatuses } from './statuses';
import { elementUnder } from './targets';

/** Turns a person's input in one document into sightings. */
export class Recorder {
  private readonly fields: Fields;
  private readonly pointer: Pointer;
  private readonly popups: Popups;
  private lastKey: KeyboardEvent | undefined;
  private lookForStatuses = () => {};

  constructor(
    private readonly report: (sighting: FromRecorder['recorder']) => void,
    private readonly isPaused: () => boolean,
  ) {
    this.fields = new Fields(report);
    this.popups = new Popups(report);
    this.pointer = new Pointer((sighting) => this.reportAct(sighting));
  }

  listen(signal: AbortSignal): void {
    const { fields, pointer, popups } = this;
    const listen = trustedEvents(signal);
    const on: typeof listen = (type, listener) => listen(type, (event) => this.isPaused() || listener(event));
    this.lookForStatuses = watchStatuses((text) => this.report({ kind: 'status', text }), signal);

    on('pointerover', (event) => pointer.over(event));
    on('pointerdown', (event) => {
      pointer.end();
      this.lookForStatuses();
      fields.end();
      const control = pointer.down(event);
      popups.press(elementUnder(event), control);
      fields.touch(control);
    });
    on('pointerup', (event) => pointer.up(event));
    on('drop', (event) => pointer.up(event));
    on('click', (event) => pointer.click(event));
    on('dblclick', (event) => pointer.doubleClick(event));
    on('contextmenu', (event) => pointer.contextMenu(event));
    on('keydown', (event) => {
      this.settleKey();
      pointer.end();
      popups.end();
      pointer.noteKey(event);
      const sighting = sightingOfKey(event);
      this.lastKey = sighting ? undefined : event;
      if (sighting) this.reportAct(sighting);
      else fields.touch(focusedElement(), event);
    });
    on('keyup', (event) => {
      this.settleKey();
      pointer.noteKey(event);
      // Rich editors cancel the browser's editing and do their own, so that no `input` is fired.
      fields.read();
    });
    on('beforeinput', () => fields.touch(focusedElement()));
    on('paste', () => fields.touch(focusedElement()));
    on('input', (event) => fields.input(event));
    on('blur', ({ target }) => {
      if (target instanceof Node) return;
      popups.end();
      setTimeout(() => matches(focusedElement(), 'iframe, frame') && this.report('renew'));
    });
  }

  /** Reports what has not been told yet. */
  finish(): void {
    this.pointer.end();
    this.popups.end();
    this.fields.end();
    this.lookForStatuses();
  }

  private settleKey(): void {
    const sighting = this.lastKey && sightingOfTab(this.lastKey);
    this.lastKey = undefined;
    if (sighting) this.reportAct(sighting);
  }

  private reportAct(sighting: Sighting): void {
    this.fields.endForStep();
    this.report(sighting);
  }
}
