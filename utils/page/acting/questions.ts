// A control that says Delete may do no more than ask whether that is meant.

import { endpointOf } from '../../lib/addresses';
import type { Offer } from '../../protocol/page-probe';
import { says } from '../../safety/vocabulary';
import { isReceipt } from '../../safety/vocabulary/outcomes';
import { toWords } from '../../safety/vocabulary/words';
import { nameOf } from '../dom/names';
import type { Refs } from '../dom/refs';
import { rowOf } from '../dom/rows';
import { textOf } from '../dom/text';
import { ancestorsOf, contains } from '../dom/tree';
import { hasOpenerGone } from './facts/opener';
import { TO_FILL_IN } from './facts/question';
import { goodNewsShown } from './notices';
import { dialogsInFront } from './open-dialogs';

const ASKS = /[?？]|\bto confirm\b|cannot be (undone|reversed)/i;
const FOLLOWS_UP =
  /\b(also|too|as well|another|next|other|auch|aussi|también|também)\b[^.?]*\?|\b(was|were|has been|have been) \w+ed\b|^\W*deleted\b/i;
const BUTTONS = 'button, a, [role=button], [type=submit], [type=button]';
const TOKEN = /token|[cx]srf|nonce|method/i;
const MOST_ANSWERS = 20;
const MOST_BUTTONS = 500;
const QUESTION_LEVELS = 4;
const LONGEST_QUESTION = 1000;

/** The buttons that were in sight before an approved step, and the one that it pressed. */
let before: { buttons: Set<Element>; pressed: Element } | undefined;

const isShown = (element: Element) => element.checkVisibility({ visibilityProperty: true });
const shownButtons = (root: ParentNode) => [...root.querySelectorAll(BUTTONS)].filter(isShown);

/** Call it before each step. */
export function noteButtons(pressed: Element, isApproved: boolean): void {
  before = isApproved ? { buttons: new Set(shownButtons(document)), pressed } : undefined;
}

/** What the page offers to do: in a dialog, in the pressed control's place, or, if it is new, as a whole. */
export function offerOf(refs: Refs, isNewPage: boolean, sentFields?: string[]): Offer {
  const holder = isNewPage ? confirmationForm(sentFields) : (dialogsInFront().find(isAnother) ?? questionInPlace());
  const box = isNewPage ? holder?.parentElement : holder;
  if (!holder || !box || goodNewsShown().length > 0) return { buttons: [], isQuestion: false };
  const buttons = [...holder.querySelectorAll(BUTTONS)].slice(0, MOST_ANSWERS);
  const text = textOf(box, LONGEST_QUESTION);
  const [opening = ''] = text.split(/(?<=[.!?])\s/);
  const isFollowUp = FOLLOWS_UP.test(text) || (!ASKS.test(opening) && isReceipt(opening)) || hasOpenerGone();
  const answers = buttons.filter((each) => isShown(each) && before?.buttons.has(each) === false);
  return {
    buttons: buttons.map((button) => nameOf(button)),
    answers: answers.map((button) => refs.refOf(button)),
    isQuestion: ASKS.test(text),
    isFollowUp,
  };
}

const isAnother = (dialog: Element): boolean => !before || !contains(dialog, before.pressed);

const isNew = (box: Element): boolean => !shownButtons(box).some((button) => before?.buttons.has(button));

/** A few words that ask, with a way on and a way back, for which the pressed control has been put away. */
function questionInPlace(): Element | undefined {
  if (!before || isShown(before.pressed)) return undefined;
  const backsOut = (button: Element) => !before?.buttons.has(button) && says.dismiss.equals(toWords(nameOf(button)));
  const cancel = shownButtons(document).slice(0, MOST_BUTTONS).find(backsOut);
  const isQuestion = (box: Element) => isNew(box) && shownButtons(box).length === 2 && ASKS.test(textOf(box));
  return cancel && ancestorsOf(cancel).take(QUESTION_LEVELS).find(isQuestion);
}

/** The only form that posts back to this address. A list has one in each row, or one with a box to tick for each. */
function confirmationForm(sentFields?: string[]): Element | undefined {
  const postsBack = (form: Element) =>
    endpointOf(URL.parse(form.getAttribute('action') ?? '', location.href)?.href ?? '') === endpointOf(location.href);
  const [form, another] = [...document.querySelectorAll('form[method=post i]')].filter(postsBack);
  if (!form || another || rowOf(form) || form.querySelector(TO_FILL_IN)) return undefined;
  // After a form, it hands back what that named. Otherwise it is about something else.
  const names = [...form.querySelectorAll('input')].map(({ name }) => name).filter((name) => !TOKEN.test(name));
  return !sentFields || names.some((name) => sentFields.includes(name)) ? form : undefined;
}
