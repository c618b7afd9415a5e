import { endpointOf } from '../../../lib/addresses';
import { serverUrl } from './addresses';
import { entriesOf } from './bodies';
import type { Cause } from './causes';
import type { Guard } from './guard';
import { beforeDefault } from './last-word';
import type { Probe } from './probe';
import { baseTarget, opensNewTab } from './targets';

/** A submission, frozen: what is released is what the card showed, whatever has become of the form since. */
interface Submission {
  method: string;
  url: string;
  enctype: string;
  target: string;
  charset: string;
  data: FormData;
  isSearch: boolean;
  button: string;
}

export interface Forms {
  /** True if the submission must not go ahead by itself. */
  intercept(submission: Submission, cause: Cause): boolean;
  /** True once for a navigation that a judged submission causes. */
  takeJudged(url: string): boolean;
}

export function watchForms(probe: Probe, guard: Guard): Forms {
  const { patches, causes } = probe;
  const { submit: submitUnwatched } = HTMLFormElement.prototype;
  const roots = new WeakSet<EventTarget>();
  let judgedUrl: string | undefined;

  function send(submission: Submission): void {
    const url = destinationOf(submission);
    const wantsTab = opensNewTab(submission.target);
    if (wantsTab && submission.method === 'GET') {
      probe.notify({ type: 'popup', url });
      return;
    }
    // Only the browser can post into a new tab, and it would block that tab or give it the focus.
    const form = buildForm(wantsTab ? { ...submission, target: '_self' } : submission);
    document.documentElement.append(form);
    expect(url);
    submitUnwatched.call(form);
    // Firefox drops a submission whose form has left the document.
    AbortSignal.timeout(1000).addEventListener('abort', () => Element.prototype.remove.call(form));
  }

  function expect(url: string): void {
    judgedUrl = url;
    probe.onLeaving();
  }

  function intercept(submission: Submission, cause: Cause): boolean {
    const { method, data, isSearch, button, target } = submission;
    const url = destinationOf(submission);
    const body = method === 'GET' ? '' : entriesOf(data);
    const { stop } = guard.judge({ method, url, body, isSearch, button, isForm: true }, cause);
    const needsHelp = opensNewTab(target) && causes.isInsideAction;
    const release = () => send(submission);
    if (stop) stop({ release });
    else if (needsHelp) release();
    else if (method === 'GET' && guard.held.defer(release)) return true;
    else expect(url);
    return stop !== undefined || needsHelp;
  }

  function interceptForm(form: HTMLFormElement, submitter: HTMLElement | null): boolean {
    const submission = probe.isGuarding() ? submissionOf(form, submitter) : undefined;
    return submission !== undefined && intercept(submission, causes.current);
  }

  /** A submit event does not leave its shadow root, so each root needs a listener of its own. */
  function watchRoot(root: EventTarget): void {
    if (roots.has(root) || !(root === window || root instanceof ShadowRoot)) return;
    roots.add(root);
    beforeDefault<SubmitEvent>(probe, root, 'submit', (event) => {
      const { isTrusted, target, submitter } = event;
      if (isTrusted && target instanceof HTMLFormElement && interceptForm(target, submitter)) event.preventDefault();
    });
  }

  watchRoot(window);
  patches.listen(window, 'click', (event) => event.composedPath().forEach(watchRoot));
  patches.wrap(HTMLFormElement.prototype, 'requestSubmit', (requestSubmit, args, form) => {
    watchRoot(Node.prototype.getRootNode.call(form));
    requestSubmit(...args);
  });
  patches.wrap(HTMLFormElement.prototype, 'submit', (submit, _, form) => {
    if (!interceptForm(form, null)) submit();
  });

  return {
    intercept,
    takeJudged(url) {
      const isJudged = judgedUrl !== undefined && endpointOf(url) === endpointOf(judgedUrl);
      judgedUrl = undefined;
      return isJudged;
    },
  };
}

/** A field named "action" or "method" hides the form's property of that name. */
export const settingOf = (form: HTMLFormElement, submitter: HTMLElement | null, name: string): string =>
  submitter?.getAttribute(`form${name}`) ?? Element.prototype.getAttribute.call(form, name) ?? '';

function submissionOf(form: HTMLFormElement, submitter: HTMLElement | null): Submission | undefined {
  const setting = (name: string) => settingOf(form, submitter, name);
  const method = setting('method').toUpperCase();
  const url = serverUrl(setting('action') || document.URL);
  if (!url || method === 'DIALOG') return undefined;
  return {
    method: method === 'POST' ? 'POST' : 'GET',
    url,
    enctype: setting('enctype'),
    target: setting('target') || baseTarget(),
    charset: setting('accept-charset'),
    data: new FormData(form, submitter),
    isSearch: Element.prototype.closest.call(form, 'search, [role=search]') !== null,
    button: submitter?.getAttribute('name') ?? '',
  };
}

function destinationOf({ method, url, data }: Submission): string {
  if (method !== 'GET') return url;
  return `${endpointOf(url)}?${new URLSearchParams(entriesOf(data).map(({ name, value }) => [name, value]))}`;
}

function buildForm({ method, url, enctype, target, charset, data }: Submission): HTMLFormElement {
  const form = document.createElement('form');
  Object.assign(form, { method, action: url, enctype, target, acceptCharset: charset });
  form.style.display = 'none';
  const inputs = [...data].map(([name, value]) => {
    const input = document.createElement('input');
    if (typeof value === 'string') return Object.assign(input, { type: 'hidden', name, value });
    const transfer = new DataTransfer();
    if (value.name) transfer.items.add(value);
    return Object.assign(input, { type: 'file', name, files: transfer.files });
  });
  form.append(...inputs);
  return form;
}
