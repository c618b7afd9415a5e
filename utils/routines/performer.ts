// Has a routine's calls made, and judges what came of each. If the site asks for a login instead, it hands the page
// over, goes back to where the step belongs, and tries once more.
import { msg, sentences } from '../i18n/messages';
import { detailsOf } from '../journal/outcomes';
import { isWebUrl } from '../lib/addresses';
import type { FixedStep } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';
import { harmOfUrl } from '../safety/requests/url';
import { describeStep } from './describe';
import {
  type Instructions,
  OPENING,
  type Report,
  StepFailure,
  type StepInstruction,
  type ToolInstruction,
} from './instructions';
import { isAboutLogin } from './logins';
import { matchesPath } from './places';

const SECONDS_FOR_EXPECTED_TEXT = 5;

type Call = StepInstruction | ToolInstruction;

/** Nothing of the call has reached the server, so it may be made again. */
class LoginNeeded extends StepFailure {}

export const opening = (to: string): StepInstruction => ({ number: OPENING, step: { type: 'navigate', to } });

const addressIn = (call: Call | undefined): string | undefined =>
  call && 'step' in call && call.step.type === 'navigate' && isWebUrl(call.step.to) ? call.step.to : undefined;

export class Performer {
  page: string | undefined;
  /** How often the page was left, or should be because its session has ended. */
  loads = 0;
  /** An address, and the steps from there to the page as it is now. None of them left anything behind. */
  wayBack: StepInstruction[] = [];
  /** The site whose login the tab shows. */
  private loginSite: string | undefined;

  constructor(private readonly options: { hasOwnLogin: boolean; canHandOver: boolean }) {}

  /** Throws a `StepFailure` unless the call went through and led to what it expects. */
  *perform(call: Call): Instructions<Report> {
    const before = addressIn(call) ? [] : this.wayBack;
    const start = addressIn(before[0] ?? call);
    try {
      const report = yield* this.attempt(call);
      if (this.wasKeptOut(call, report)) throw new LoginNeeded(this.loginNotice ?? '');
      return report;
    } catch (error) {
      if (!(error instanceof LoginNeeded) || !start || !this.options.canHandOver) throw error;
      // A page whose write was turned away may show the login only when it is loaded again.
      if (!this.loginSite) yield* this.attempt(opening(start));
      if (!this.loginSite) throw error;
    }
    yield* this.attempt({ number: OPENING, tool: 'log_in', args: { site: this.loginSite } });
    for (const earlier of before) yield* this.attempt(earlier);
    return yield* this.attempt(call);
  }

  private get loginNotice(): UserText | undefined {
    return this.loginSite === undefined ? undefined : msg('loginNeeded', this.loginSite);
  }

  /** The call worked, but it was sent on to a login, or found nothing because that is in the way. */
  private wasKeptOut(call: Call, { url, details, hasEffect }: Report): boolean {
    if (!this.loginSite || this.options.hasOwnLogin || hasEffect) return false;
    const address = addressIn(call);
    if (address) return url !== new URL(address).href;
    return detailsOf(details, 'value').some(({ value }) => value === false || (Array.isArray(value) && !value.length));
  }

  private *attempt(call: Call): Instructions<Report> {
    const wasAtLogin = this.loginSite !== undefined;
    const report = this.noted(yield call);
    const { status, hasEffect, deniedBy, isTurnedAway } = report;
    const problem = 'step' in call ? yield* this.problemOf(call, report, wasAtLogin) : problemOfTool(call, report);
    if (problem) {
      const canRetry = !hasEffect && ['ok', 'failed'].includes(status);
      const Cause = canRetry && (this.loginSite || isTurnedAway) ? LoginNeeded : StepFailure;
      throw new Cause(sentences(this.loginNotice, problem), deniedBy);
    }
    this.wayBack = this.wayBackAfter(call, report, wasAtLogin);
    return report;
  }

  private *problemOf(
    { number, step }: StepInstruction,
    { status, problem, url, repair, hasEffect, isTurnedAway }: Report,
    wasAtLogin: boolean,
  ): Instructions<UserText | undefined> {
    const what = describeStep(step);
    // There may be less to scroll than there was, which the next step will find out.
    if (status === 'failed' && step.type === 'scroll') return undefined;
    if (status !== 'ok') return sentences(msg('stepFailed', number, what), problem);
    const { path, text } = step.expect ?? {};
    if (path && url && !matchesPath(url, path)) return msg('stepStrayed', number, what, url, path);
    if (text && !repair) {
      const wait = this.noted(yield { number, tool: 'wait', args: { text, seconds: SECONDS_FOR_EXPECTED_TEXT } });
      return wait.status === 'ok' ? undefined : msg('stepNoText', number, what, text);
    }
    // An ended session may answer a write with its login page, and no error.
    const isThrownOut = hasEffect && !wasAtLogin && (isTurnedAway || (this.loginSite && !this.options.hasOwnLogin));
    const isMeant = isAboutLogin(step);
    return isThrownOut && !isMeant ? msg('stepLedToLogin', number, what) : undefined;
  }

  private noted(report: Report): Report {
    this.page = report.url ?? this.page;
    this.loginSite = detailsOf(report.details, 'login')[0]?.site;
    if (report.navigated || report.isTurnedAway) this.loads++;
    return report;
  }

  private wayBackAfter(call: Call, { hasEffect, navigated, repair }: Report, wasAtLogin: boolean): StepInstruction[] {
    const done = 'step' in call ? (repair ?? [call.step]).map((step) => ({ number: call.number, step })) : [];
    if (!hasEffect && addressIn(call)) return done;
    const isOwnLogin = wasAtLogin && this.options.hasOwnLogin;
    const isRepeatable = 'step' in call ? !isOwnLogin && done.every(({ step }) => canRepeat(step)) : !navigated;
    if (isRepeatable && !hasEffect) return [...this.wayBack, ...done.filter(({ step }) => !onlyReads(step))];
    const { page = '' } = this;
    return isWebUrl(page) && !this.loginSite && !harmOfUrl(page) ? [opening(page)] : [];
  }
}

const problemOfTool = ({ number }: ToolInstruction, { status, problem }: Report): UserText | undefined =>
  status === 'ok' ? undefined : sentences(msg('callFailed', number), problem);

/** Going back or to another tab depends on a history that the login has changed. */
const canRepeat = ({ type }: FixedStep): boolean => !['navigate', 'tabs', 'hand_over'].includes(type);

const onlyReads = ({ type }: FixedStep): boolean => type === 'read' || type === 'collect';
