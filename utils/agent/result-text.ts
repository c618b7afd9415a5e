// A result's details as the model is told them. i18n/results.ts words the same for the user.

import { inEnglish } from '../i18n/messages';
import { detailsOf, statusFrom } from '../journal/outcomes';
import { withAdvice } from '../lib/failure';
import { shorten } from '../lib/text';
import type { Detail, DetailOf, Write } from '../protocol/details';
import type { Destination } from '../protocol/page-probe';
import { describeCollected, describeDownload } from './file-results';

const MOST_ACCEPTED = 3;
const LONGEST_ADDRESS = 200;

const DONE: Record<DetailOf<'action'>['action'], string> = {
  click: 'Clicked',
  fill: 'Filled',
  submit: 'Submitted from',
  press: 'Pressed the keys on',
  scroll: 'Scrolled',
  drag: 'Dropped it on',
  type: 'Typed into',
  select: 'Selected text in',
};

const UNSENT: Record<DetailOf<'unsent'>['cause'], string> = {
  abandoned: 'was not sent: the page gave it up while it waited for approval.',
  repeated:
    'had been blocked until approved, so the action was repeated. If the page now shows an error, reload it: after that its requests wait for approval instead.',
  'approved-late':
    'was blocked, so the server does not have it. It has now been approved, and may go with your next action. Repeat the one that caused it only if the page does not hold its change already.',
};

const REFUSALS: Record<NonNullable<Write['cause']>, string> = {
  network: 'it did not reach the server',
  body: 'the server answered with an error',
  form: 'the page shows the form again, with errors marked',
  page: 'the page shows an error for it',
  'sign-in': 'the server asks for a sign-in',
};

/** What was done comes first, then the writes that it sent, then the rest in order, and last what was read. */
export function resultText(details: Detail[], read = ''): string {
  // A page may report each key on its socket.
  const writes = detailsOf(details, 'write').filter(
    (write, at, all) =>
      !write.isUnconfirmed || all.findIndex(({ isUnconfirmed, url }) => isUnconfirmed && url === write.url) === at,
  );
  const surplus: Detail[] = writes.filter(({ outcome }) => outcome === 'accepted').slice(MOST_ACCEPTED);
  // A denial carries the user's own words, so it is not marked as untrusted, and quotes as little of the page as it can.
  const actions = statusFrom(details) === 'denied' ? [] : detailsOf(details, 'action');
  const rest = details.filter(({ kind }) => kind !== 'action' && kind !== 'write');
  return [
    ...[...actions, ...writes.filter((write) => !surplus.includes(write))].map(describe),
    surplus.length > 0 && `${surplus.length} more requests went through.`,
    ...rest.map(describe),
    read,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Without any words of the page's. */
export function describeOutcome({ outcome, status, cause, isUnconfirmed, isPartial }: Write): string {
  if (isUnconfirmed) return 'was sent. Only the page can show whether the application took it.';
  const code = status ? ` (status ${status})` : '';
  if (outcome === 'accepted' && status === 202)
    return `went through${code}, but may only be queued, and can still fail.`;
  if (outcome === 'accepted') return `went through${code}.`;
  if (isPartial) return `failed, in whole or in part${code}. Check what was saved before you repeat it.`;
  if (outcome === 'refused' && cause === 'page') return `failed: ${REFUSALS.page}${code}.`;
  if (outcome === 'refused')
    return `failed: ${cause ? REFUSALS[cause] : 'the server refused it'}${code}. It was not saved, whatever the page shows.`;
  return `was sent, but ${cause ? REFUSALS[cause] : 'no answer was seen'}${code}. Outcome unknown: check whether it took effect before you repeat it.`;
}

const request = ({ method, url }: Destination) => `The page's request ${method} ${shorten(url, LONGEST_ADDRESS)}`;

function describe(detail: Detail): string {
  switch (detail.kind) {
    case 'action': {
      const { ref, role, name } = detail.target;
      const subject = ref ? `[${ref}] ${role} ${JSON.stringify(name)}` : 'the page';
      return withAdvice(detail.report ?? `${DONE[detail.action]} ${subject}.`, detail.advice);
    }
    case 'write':
      return `${request(detail)} ${describeOutcome(detail)}${detail.error ? ` The error: ${detail.error}` : ''}`;
    case 'unsent':
      return `${request(detail)} ${UNSENT[detail.cause]}`;
    case 'question':
      return 'That is not done yet: the page asks for confirmation.';
    case 'no-effect':
      return 'Do not take that as done. Look for what the page still wants.';
    case 'unanswered':
      return `No answer yet from ${detail.urls.join(', ')}. Use wait.`;
    case 'navigation':
      return describeNavigation(detail);
    case 'download':
      return describeDownload(detail);
    case 'collected':
      return describeCollected(detail);
    case 'dialog':
      return describeDialog(detail);
    case 'tab':
      if (detail.change === 'popup')
        return `The page opened tab ${detail.tab}: ${detail.url}. Use tabs to switch to it.`;
      return `${{ opened: 'Opened', switched: 'Now in', closed: 'Closed' }[detail.change]} tab ${detail.tab}.`;
    case 'file':
      return `The user now has ${detail.name}: ${detail.table ? describeTable(detail.table) : `${detail.bytes} bytes.`}`;
    case 'value':
      return typeof detail.value === 'string' ? detail.value : JSON.stringify(detail.value);
    case 'hint':
      return detail.text;
    case 'failure':
      return withAdvice(inEnglish(detail.text), detail.advice);
    case 'new-line':
    case 'reading':
    case 'tally':
    case 'repair':
    case 'login':
      // What follows the details says these.
      return '';
  }
}

function describeNavigation({ stage, url, status = 200 }: DetailOf<'navigation'>): string {
  if (stage === 'requested') return `${url} has not answered yet. Wait for it, or navigate elsewhere.`;
  if (stage === 'parsing') return 'The page has not finished loading. This is what it shows so far.';
  if (stage === 'given-up') return `${url} gave no page to show, so the tab stayed as it was.`;
  return stage === 'parsed' && status >= 400 ? `The server answered with status ${status}.` : '';
}

function describeDialog({ dialog, text, accepted, value }: DetailOf<'dialog'>): string {
  const words = JSON.stringify(text);
  if (dialog === 'alert') return `The page showed an alert: ${words}`;
  if (accepted)
    return `The page asked ${words}, and the user's approval answered ${value === undefined ? 'OK' : JSON.stringify(value)}.`;
  return `The page asked ${words}, and was answered Cancel.${value === '' ? ' To reply, click again with `answer`.' : ''}`;
}

function describeTable({ rows, columns, declaredRows, masked }: NonNullable<DetailOf<'file'>['table']>): string {
  return [
    `${rows} rows, any header included, of ${columns} columns.`,
    declaredRows > rows && `The table has ${declaredRows} rows, but the page draws only these.`,
    masked > 0 && `Cells in which a card number or a secret was masked: ${masked}. Tell the user so.`,
  ]
    .filter(Boolean)
    .join(' ');
}
