// An application may answer 200 in a format of its own, and tell of its refusal only in a banner or a toast.

import { pageLoad } from '../../lib/page-load';
import type { Notices } from '../../protocol/page-probe';
import {
  isAboutLoading,
  isDeclinedPayment,
  isLegend,
  mentionsDone,
  objects,
  saysDone,
} from '../../safety/vocabulary/outcomes';
import { redact } from '../dom/secrets';
import { textOf } from '../dom/text';
import { isVisible } from '../dom/visibility';
import { formWith, LONGEST_ERROR, MOST_ERRORS } from './form-errors';
import {
  errorsShown,
  failuresTold,
  goodNewsShown,
  isFlash,
  isInResultsBox,
  type Notice,
  redNotesShown,
  refusingHeadings,
} from './notices';

const TEXT_FIELDS = 'textarea, input:not([type]), input[type=text]';
/** Fewer letters of a typed text may turn up in any error. */
const SHORTEST_ECHO = 12;
const LONGEST_BARE_ANSWER = 600;
const SIGN_OUT = /\b(log|sign)[-_ ]?(out|off)\b/i;
const NO_ACCESS = /denied|suspended|locked|deactivated|not authori[sz]ed|permission/i;
const THANKS = /\b(thank|recorded|received|dank|merci|gracias|obrigad|grazie)/i;
const ERROR_PARAMETER =
  /[?&](\w*_)?(err|error|failed)=(?!0|false|&|$)|[?&](result|msg|message|alert)=(error|failed)(&|$)/i;

/** Tells the errors that answer a write from those that a page showed before it, in this document or the last. */
export class ErrorNotices {
  /** These answered an earlier write. The same words in another element answer a new one. */
  private readonly reported = new WeakMap<Element, string>();

  /** The errors of a form that was refused, which will come again if it is refused again. */
  refusals: string[] = [];

  /** Call it as a write leaves. */
  begin(): Notices {
    const errors = textsOf(
      this.unreported([...errorsShown(), ...refusingHeadings(), ...failuresTold(), ...redNotesShown()]),
    ).filter((text) => !this.refusals.includes(text));
    // A report about an error is shown again once it is saved.
    const typed = [...document.querySelectorAll<HTMLInputElement>(TEXT_FIELDS)]
      .map(({ value }) => value.trim().slice(0, LONGEST_ERROR / 2))
      .filter((value) => value.length >= SHORTEST_ECHO && objects(value))
      .map((value) => redact(value));
    const [successes, at] = [textsOf(goodNewsShown()), performance.timeOrigin + performance.now()];
    return { errors, typed, successes, isSignIn: asksForPassword() && !offersSignOut(), at };
  }

  /** Many pages tell of a delete in red. With good news beside them, new errors are about something else. */
  since(before: Notices, isDelete: boolean, fields: string[] = []): string[] {
    const isNew = (text: string) => !isAmong(before.errors, text) && !before.typed.some((each) => text.includes(each));
    const refuses = (text: string) =>
      !saysDone(text) && !isAboutLoading(text) && !isLegend(text) && (!isDelete || objects(text));
    const page = pageSince(before.at);
    const marked = [...errorsShown(page === 'onward'), ...(page === 'answer' ? refusingHeadings() : [])];
    const isFormBack = formWith(fields) !== undefined;
    const isTelling = page === 'answer' && (isFormBack || isErrorAddress() || isBareAnswer());
    const told = failuresTold().filter(
      ([element, text]) =>
        isTelling || isDeclinedPayment(text) || (isFormBack && isInResultsBox(element)) || isFlash(element),
    );
    // The form for a record that was just made may have hints of its own.
    const notes = redNotesShown().filter(
      ([, text]) => page === 'same' || (isFormBack && (page === 'answer' || objects(text))),
    );
    const unmarked = [...told, ...notes];
    const shown = [...marked, ...unmarked.filter(([element]) => !marked.some(([box]) => box.contains(element)))];
    const added = this.unreported(shown).filter(([, text]) => isNew(text) && refuses(text));
    const texts = new Set(textsOf(added));
    if (texts.size === 0 || (page === 'same' && hasFailedToLoad(before.at))) return [];
    // The pages behind a sign-in have banners of their own.
    const hasSignedIn = before.isSignIn && !asksForPassword() && offersSignOut();
    if (hasSignedIn && ![...texts].some((text) => NO_ACCESS.test(text))) return [];
    if (textsOf(goodNewsShown()).some((text) => !before.successes.includes(text))) return [];
    for (const [element, text] of added) this.reported.set(element, text);
    return [...texts].slice(0, MOST_ERRORS);
  }

  private unreported(notices: Notice[]): Notice[] {
    return notices.filter(([element, text]) => this.reported.get(element) !== text);
  }
}

const textsOf = (notices: Notice[]) => notices.map(([, text]) => text);

const asksForPassword = () => [...document.querySelectorAll('[type=password]')].some((field) => isVisible(field));

/** Its link is often in a menu that is shut. */
const offersSignOut = () =>
  [...document.querySelectorAll('a, button')].some((control) =>
    SIGN_OUT.test(`${control.textContent.slice(0, 50)} ${control.getAttribute('href')}`),
  );

/** A record that was saved is shown after a redirect, under a title that may say anything. */
function pageSince(sentAt: number): 'same' | 'answer' | 'onward' {
  const load = pageLoad();
  if (!load || performance.timeOrigin + load.responseStart <= sentAt) return 'same';
  return load.redirectCount === 0 || isErrorAddress() ? 'answer' : 'onward';
}

const isErrorAddress = () => /error/i.test(location.pathname) || ERROR_PARAMETER.test(location.search);

/** A page with a few sentences and no word of success is there to tell what went wrong, if it tells of any failure. */
function isBareAnswer(): boolean {
  const text = textOf(document.querySelector('main') ?? document.documentElement, LONGEST_BARE_ANSWER + 1);
  return text.length <= LONGEST_BARE_ANSWER && !THANKS.test(text) && !text.split(/[.!。]/).some(mentionsDone);
}

/** A standing banner may count the minutes. */
const isAmong = (texts: string[], text: string) =>
  texts.some((each) => each.replace(/\d+/g, '') === text.replace(/\d+/g, ''));

/** Then an error may well be about that. */
function hasFailedToLoad(since: number): boolean {
  return (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).some(
    ({ initiatorType, responseStatus, startTime }) =>
      /fetch|xmlhttprequest/.test(initiatorType) && responseStatus >= 400 && performance.timeOrigin + startTime > since,
  );
}
