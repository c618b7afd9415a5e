// A routine must work both logged in and logged out, so the steps of a login are done only when the page asks for one.
import { endpointOf } from '../lib/addresses';
import type { Condition, FixedStep, Place, RoutineStep } from '../protocol/routines';
import { secretKindOf } from '../safety/secrets/recognise';
import { SIGN_IN, SIGN_OUT } from '../safety/vocabulary/sign-in';
import { toWords } from '../safety/vocabulary/words';
import type { Deed } from './assemble';
import { escapeText, everyStep, placesOf } from './steps';

export interface Start {
  url: string;
  /** Another address was asked for, and led here. Undefined where that is not known. */
  wasRedirected?: boolean;
}

/** The places of a login's first and last deed. */
export interface Login {
  first: number;
  last: number;
  /** Holds while the user is logged out. */
  condition: Condition;
}

const submits = (step: FixedStep): boolean =>
  step.type === 'click' || (step.type === 'press' && step.keys === 'Enter') || (step.type === 'fill' && !!step.submit);

const saysSignIn = (step: RoutineStep | undefined): boolean =>
  step?.type === 'click' && SIGN_IN.test(toWords(step.target.name));

/** A step that logs in or out, or that is expected to lead to a login. */
export const isAboutLogin = (step: FixedStep): boolean =>
  saysSignIn(step) ||
  (step.type === 'click' && SIGN_OUT.test(toWords(step.target.name))) ||
  SIGN_IN.test(toWords(step.expect?.path ?? ''));

/** Whether a login page may be one that the routine means to come to. */
export const hasOwnLogin = (steps: RoutineStep[]): boolean =>
  [...everyStep(steps)].some(
    ([, step]) =>
      ['hand_over', 'agent'].includes(step.type) ||
      saysSignIn(step) ||
      placesOf(step).some(({ name }) => secretKindOf({ label: name }) === 'password'),
  );

const hasLeft = ({ from, to }: Deed): boolean => from !== to;

export function findLogins(deeds: Deed[]): Login[] {
  const logins: Login[] = [];
  for (const [index, deed] of deeds.entries()) {
    const floor = (logins.at(-1)?.last ?? -1) + 1;
    const login = index >= floor && (loginAround(deeds, index, floor) ?? openingHandOver(deeds, deed, index));
    if (login) logins.push(login);
  }
  return logins;
}

function loginAround(deeds: Deed[], password: number, floor: number): Login | undefined {
  const { step, secret, from = '' } = deeds[password] ?? {};
  const field = step && placesOf(step).at(-1);
  if (secret !== 'password' || !field) return undefined;
  const last = endOf(deeds, password);
  // A form that the task leaves unsent is what the task is about.
  if (deeds.slice(last).every((deed) => deed.secret && !hasLeft(deed) && !submits(deed.step))) return undefined;
  const onThisPage = startOfForm(deeds, password, floor);
  // A form that takes two passwords sets a new one. The same field twice is a correction.
  const passwords = deeds.slice(onThisPage, last + 1).filter((deed) => deed.secret === 'password');
  if (passwords.some((deed) => placesOf(deed.step).at(-1)?.name !== field.name)) return undefined;
  const isNamed = saysSignIn(deeds[last]?.step) || SIGN_IN.test(toWords(from));
  if (!isNamed && onThisPage > 0) return undefined;
  // The user name may have a page of its own, and a link may lead to the form.
  let first = onThisPage;
  const named = startOfForm(deeds, first - 1, floor);
  const hasName = deeds.slice(first, password).some((deed) => deed.step.type === 'fill') || placesOf(step).length > 1;
  if (!hasName && first - named === 2 && deeds[named]?.step.type === 'fill') first = named;
  if (first > floor && saysSignIn(deeds[first - 1]?.step)) first--;
  const opening = first < onThisPage ? deeds[first]?.step : undefined;
  return { first, last, condition: { target: bare((opening && placesOf(opening)[0]) ?? field) } };
}

/** The first of the steps that fill in fields just before this one, on its page. */
function startOfForm(deeds: Deed[], index: number, floor: number): number {
  const fills = (deed?: Deed) => deed !== undefined && !hasLeft(deed) && !submits(deed.step) && placesOf(deed.step)[0];
  let first = Math.max(index, floor);
  while (first > floor && fills(deeds[first - 1])) first--;
  return first;
}

/** The step that sends the password or, if a one-time code is asked for next, that code. */
function endOf(deeds: Deed[], secret: number): number {
  const sends = (deed: Deed) =>
    hasLeft(deed) || (submits(deed.step) && deed.step.type !== 'click') || saysSignIn(deed.step);
  const page = deeds.slice(secret, secret + 4);
  // A click may only show the password, so one that is known to send it is looked for first.
  const offset = [page.findIndex(sends), page.findIndex(({ step }) => submits(step)), 0].find((each) => each >= 0) ?? 0;
  const last = secret + offset;
  return deeds[last + 1]?.secret === 'code' ? endOf(deeds, last + 1) : last;
}

/** A run that began by handing the page over was at a login, which is not needed when the next step's control is there. */
function openingHandOver(deeds: Deed[], deed: Deed, index: number): Login | undefined {
  const next = deeds[1] && placesOf(deeds[1].step)[0];
  if (index > 0 || deed.step.type !== 'hand_over' || !hasLeft(deed) || !next) return undefined;
  return { first: 0, last: 0, condition: { target: bare(next), not: true } };
}

const bare = ({ role, name }: Place): Place => ({ role, name: escapeText(name) });

/** Whoever is handed a login form may well send it too, and then there is nothing left to click. */
function unlessSentByUser(steps: FixedStep[]): RoutineStep[] {
  const place = steps.findIndex(({ type }) => type === 'hand_over');
  const [field] = steps.slice(place, place + 1).flatMap(placesOf);
  const rest = steps.slice(place + 1);
  if (!field || rest.length === 0) return steps;
  return [...steps.slice(0, place + 1), { type: 'if', condition: { target: field }, steps: unlessSentByUser(rest) }];
}

/** Puts each login under its condition. A routine that begins at a login page starts at the page that was asked for. */
export function withLoginsOptional(
  deeds: Deed[],
  logins: Login[],
  start: Start,
): { url: string; steps: RoutineStep[] } {
  let { url } = start;
  const steps: RoutineStep[] = [];
  let next = 0;
  for (const { first, last, condition } of logins) {
    const [before, inside] = [deeds.slice(next, first), deeds.slice(first, last + 1)];
    const [page, landing] = [inside[0]?.from ?? url, inside.at(-1)?.to ?? url];
    const leading = before.at(-1)?.step;
    const isElsewhere = endpointOf(page) !== endpointOf(landing);
    const isAtForm = !saysSignIn(inside[0]?.step);
    if (first === 0 && isAtForm && isElsewhere && (start.wasRedirected ?? true)) url = landing;
    // Who is logged in already is not sent on to the page that the login leads to.
    const asked = first === 0 ? url : leading?.type === 'navigate' ? leading.to : landing;
    const isSentOn =
      endpointOf(asked) !== endpointOf(landing) || (first === 0 && isAtForm && asked === page && page !== landing);
    steps.push(
      // The step that led to the login leads past it next time.
      ...before.map(({ step }) => (step === leading ? { ...step, expect: undefined } : step)),
      {
        type: 'if',
        condition,
        steps: unlessSentByUser(inside.map(({ step }) => step)),
        ...(isSentOn && { otherwise: [{ type: 'navigate', to: escapeText(landing) }] }),
      },
    );
    next = last + 1;
  }
  return { url, steps: [...steps, ...deeds.slice(next).map(({ step }) => step)] };
}
