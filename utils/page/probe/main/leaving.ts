// Navigations that the page starts: those that would delete, post unseen or lose unsaved work are stopped here.
import { UNSAVED_WORK } from '../../../protocol/probe-marks';
import { serverUrl } from './addresses';
import { answerDialog, askingAction, isForUser } from './dialogs';
import type { Forms } from './forms';
import type { Guard } from './guard';
import type { Probe } from './probe';

/** How long a cleared navigation has to begin. */
const CLEARANCE_MS = 3000;

/** Gives a function that readies the page to be left by the background; it returns true if the page objects. */
export function watchLeaving(probe: Probe, guard: Guard, forms: Forms): (force: boolean) => boolean {
  const { patches, causes } = probe;
  let clearedUntil = 0;
  let releasedUrl: string | undefined;

  function clear(): void {
    clearedUntil = performance.now() + CLEARANCE_MS;
  }

  // The page's listeners have had their rehearsal. Hearing the real event, they would raise the real dialog.
  patches.listen(window, 'beforeunload', (event) => {
    if (!event.isTrusted) return;
    if (performance.now() < clearedUntil) event.stopImmediatePropagation();
    probe.onLeaving();
  });

  /** A second net, for a form in a closed shadow root or a script that assigns `location`. */
  function isHeld({ destination, formData, sourceElement, navigationType }: NavigateEvent, url: string): boolean {
    if (forms.takeJudged(url) || url === releasedUrl) return false;
    // A link or form in another frame has been judged there.
    if ((formData || sourceElement) && sourceElement?.ownerDocument !== document) return false;
    if (formData) {
      const hasFiles = [...formData.values()].some((value) => value instanceof File);
      const enctype = hasFiles ? 'multipart/form-data' : '';
      const unknown = { target: '', charset: '', isSearch: false, button: '' };
      const submission = { method: 'POST', url, enctype, data: formData, ...unknown };
      return forms.intercept(submission, causes.current);
    }
    const release = () => {
      releasedUrl = url;
      if (navigationType === 'reload') location.reload();
      else location[navigationType === 'replace' ? 'replace' : 'assign'](destination.url);
    };
    const { stop } = guard.judge({ method: 'GET', url, body: '', isNavigation: true }, causes.current);
    stop?.({ release });
    return stop !== undefined || guard.held.defer(release);
  }

  function onNavigate(event: NavigateEvent): void {
    const { destination, cancelable, downloadRequest } = event;
    const url = serverUrl(destination.url);
    if (destination.sameDocument || isForUser(probe)) return;
    if (downloadRequest !== null) probe.notify({ type: 'download' });
    if (downloadRequest !== null || !url) return;
    if (cancelable && (isHeld(event, url) || !mayLeave())) {
      event.preventDefault();
      return;
    }
    releasedUrl = undefined;
    if (cancelable) clear();
    probe.onLeaving();
  }

  function mayLeave(): boolean {
    const action = askingAction(probe);
    if (!warnsOfUnsavedWork() || action?.permit.approved || action?.hasReleased) return true;
    return answerDialog(probe, { kind: 'beforeunload', text: UNSAVED_WORK });
  }

  // A document with an opaque origin may have none.
  if (navigation) patches.listen(navigation, 'navigate', onNavigate);

  return (force) => {
    if (!force && warnsOfUnsavedWork()) return true;
    clear();
    return false;
  };
}

/** Rehearses `beforeunload`, which cannot be called off once it is real. */
function warnsOfUnsavedWork(): boolean {
  const rehearsal = document.createEvent('BeforeUnloadEvent');
  rehearsal.initEvent('beforeunload', false, true);
  window.dispatchEvent(rehearsal);
  return rehearsal.defaultPrevented || Boolean(rehearsal.returnValue);
}
